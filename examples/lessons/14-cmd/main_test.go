package main

func Example() {
	main()
	// Output:
	// Lesson 14: _cmd after a swizzle
	//
	// Predict: speak and logged_speak are exchanged, and a dog is sent speak. What is
	// _cmd in each of the two bodies?
	//   -[Dog logged_speak] runs, and _cmd is speak
	//   -[Dog speak] runs, and _cmd is logged_speak
	//
	// Predict: This time a function takes the place of speak, and calls the old IMP
	// itself. What is _cmd now?
	//   wrapper runs, and _cmd is speak
	//   -[Dog speak] runs, and _cmd is speak
	//
	// Rule: _cmd is the selector that was sent, not the name that the body was written
	// under. To leave the original its own _cmd, keep its IMP and call that.
}
