package main

func Example() {
	main()
	// Output:
	// Lesson 2: a category overrides, but does not replace
	//
	// Predict: Person's greet says hello, and that of Person(Loud) says HEY. Which one
	// runs?
	//   [person greet]: HEY
	//
	// Predict: How many methods named greet does Person have now?
	//   [0] -[Person(Loud) greet]
	//   [1] -[Person greet]
	//
	// Predict: Can the hidden one still be called?
	//   the IMP of -[Person greet]: hello
	//
	// Rule: A category's list goes in front, and a lookup stops at the first hit.
	// Nothing is overwritten.
}
