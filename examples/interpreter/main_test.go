package main

func Example() {
	main()
	// Output:
	// Rex, the Dog that says woof
	// Rex, the Dog that says WOOF
	// WOOF at the Animal that says ...
	// error: objc: -[Dog gret]: unrecognized selector (did you mean "greet"?)
	// from Go: WOOF
}
