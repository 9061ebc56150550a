package main

func Example() {
	main()
	// Output:
	// Lesson 12: [super class]
	//
	// Predict: Dog inherits from Animal. In a method of Dog, what are [self class] and
	// [super class]?
	//   [self class]: Dog
	//   [super class]: Dog
	//   [self superclass]: Animal
	//   [super superclass]: Animal
	//
	// Predict: And when a Puppy runs that same method of Dog?
	//   [self class]: Puppy
	//   [super class]: Puppy
	//   [self superclass]: Dog
	//   [super superclass]: Dog
	//
	// Rule: super is no object. It only says where the search starts. The receiver is
	// still self, and NSObject's class answers for it.
}
