package main

func Example() {
	main()
	// Output:
	// unknown command note
	// notes is ready
	// noted: buy milk
	// noted: buy milk; call home
	// objc: -[Session command_hello:]: Session(Pirate) in pirate hides Session in host
	// ahoy, ada
	// hello, ada
	// garbled replies during 500 reloads: 0
}
