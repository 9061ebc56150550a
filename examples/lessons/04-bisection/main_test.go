package main

func Example() {
	main()
	// Output:
	// Lesson 4: the step back in the bisection
	//
	// Predict: The linker merged Person, A and B into one list, and each had a greet.
	// What does the sorted list hold?
	//   [0] wake, from Person
	//   [1] eat, from Person
	//   [2] greet, from B
	//   [3] greet, from A
	//   [4] greet, from Person
	//   [5] work, from Person
	//   [6] cook, from Person
	//   [7] walk, from Person
	//   [8] rest, from Person
	//
	// Predict: Bisection looks at the middle first, and that is Person's own greet.
	// Does it win?
	//   CACHES: -[Person greet] is cached in Person, with the method of Person(B).
	//   [person greet]: from B
	//
	// Rule: The sort is stable and a hit steps back to the first duplicate, so the
	// last category wins in a merged list too.
}
