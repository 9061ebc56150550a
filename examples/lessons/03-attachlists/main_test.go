package main

func Example() {
	main()
	// Output:
	// Lesson 3: the three cases of attachLists
	//
	// Predict: Eager has +load, so it is realized at launch. It has no instance
	// methods. Categories A, B and C attach one by one. Which case of attachLists does
	// each take?
	//   CLASS: attachLists, case 0 -> 1: the methods of Eager are now [Eager(A)].
	//   CLASS: attachLists, case 1 -> many: the methods of Eager are now [Eager(B),
	//     Eager(A)].
	//   CLASS: attachLists, case many -> many: the methods of Eager are now [Eager(C),
	//     Eager(B), Eager(A)].
	//
	// Predict: The same three have been waiting for Lazy. How many calls of
	// attachLists does its first use make?
	//   CLASS: attachLists, from no list to 3 at once, which takes the path of 1 ->
	//     many: the methods of Lazy are now [Lazy(C), Lazy(B), Lazy(A)].
	//
	// Predict: Each category has a method called winner. Which one wins, in each
	// class?
	//   [eager winner]: C
	//   [lazy winner]: C
	//
	// Rule: The case depends only on the storage and on how many lists are added: any
	// two make an array. Every case puts the new lists in front, so the category that
	// was linked last is searched first.
}
