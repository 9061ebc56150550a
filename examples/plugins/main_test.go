package main

func Example() {
	main()
	// Output:
	// unknown command note
	// notes is ready
	// noted: buy milk
	// noted: buy milk; call home
	// objc: -[Session command_hello:]: Session(Pirate) in Pirate hides Session in host
	// hello, ada, arr, dear / 'BYE, ADA'
	// hello, ada, dear / 'BYE, ADA'
	// hello, ada / 'BYE, ADA'
	// hello, ada / 'bye, ada'
	// wrong replies during 1,000 reloads: 0
	// hello, ada / bye, ada
}
