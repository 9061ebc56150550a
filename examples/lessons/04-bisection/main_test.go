package main

func Example() {
	main()
	// Output:
	// Lesson 4: the step back in the bisection
	//
	// Predict: The linker merged Person, A and B into one list, and each had a greet.
	// What does the sorted list hold?
	//   wake, from Person
	//   eat, from Person
	//   greet, from B
	//   greet, from A
	//   greet, from Person
	//   work, from Person
	//   read, from Person
	//   walk, from Person
	//   sleep, from Person
	//
	// Predict: Bisection looks at the middle first, and that is Person's own greet.
	// Does it win?
	//   -[Person greet] runs the method of Person(B, merged) in app
	//     search class Person
	//       Person in app, 9 methods: found at [2]
	//         bisect 0..8: [4] is greet, a match
	//         step back: [3] is greet, a match
	//         step back: [2] is greet, a match
	//         step back: [1] is eat, another selector
	//     hides the method of Person(A, merged) in app
	//     hides the method of Person in app
	//   [person greet]: from B
	//
	// Rule: The sort is stable and a hit steps back to the first duplicate, so the
	// last category wins in a merged list too.
}
