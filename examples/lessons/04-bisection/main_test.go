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
	//   MESSAGES: -[Person greet] is sent.
	//   MESSAGES: Cache miss: Person has no entry for greet, so the lists are
	//     searched.
	//   MESSAGES: -[Person greet] is found in the list of Person, in the record merged
	//     from Person(B), at [2]. The probes: bisect [4], step back [3], step back
	//     [2], step back [1]. Apple differs: it sorts a list by the selectors'
	//     addresses, where ours go by first appearance.
	//   CACHES: -[Person greet] is cached in Person, with the method of Person(B).
	//   [person greet]: from B
	//
	// Rule: The sort is stable and a hit steps back to the first duplicate, so the
	// last category wins in a merged list too.
}
