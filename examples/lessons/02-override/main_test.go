package main

func Example() {
	main()
	// Output:
	// Lesson 2: a category overrides, but does not replace
	//
	// Predict: Person and two of its categories each have a greet. Which one runs?
	//   [person greet]: HEY
	//
	// Predict: How many methods has Person now, and can the hidden ones still be
	// called?
	//   [0] greet: HEY
	//   [1] greet: um, hi
	//   [2] greet: hello
	//
	// Rule: A category's list goes in front, and a lookup stops at the first hit. So
	// the file that is linked last wins, and nothing is overwritten.
	//
	// Predict: What if Person+Shy.m is linked after Person+Loud.m?
	//   [person greet]: um, hi
	//   [0] greet: um, hi
	//   [1] greet: HEY
	//   [2] greet: hello
}
