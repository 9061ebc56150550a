package main

func Example() {
	main()
	// Output:
	// Lesson 15: observing changes the isa
	//
	// Predict: A vet observes the age of rex, but not of fido. What is the isa of
	// each, and what does each answer to class?
	//   rex: isa NSKVONotifying_Dog, class Dog
	//   fido: isa Dog, class Dog
	//
	// Predict: The age of rex is set to 3 by the setter, and to 4 in the ivar. What
	// does the vet see?
	//   the vet sees age become 3
	//
	// Predict: The vet stops observing. What is the isa of rex?
	//   rex: isa Dog, class Dog
	//
	// Rule: Observing moves one object to a subclass that is made at run time. It
	// overrides the setter, to notify, and class, to hide itself.
}
