package main

func Example() {
	main()
	// Output:
	// Lesson 13: isKindOfClass: on classes
	//
	// Predict: Is a dog a kind of NSObject? Is it a member?
	//   [dog isKindOfClass:root]: YES
	//   [dog isMemberOfClass:root]: NO
	//   [dog isMemberOfClass:dogs]: YES
	//
	// Predict: Now the classes are asked. Is the class NSObject a kind or a member of
	// NSObject? And the class Dog, of Dog?
	//   [NSObject isKindOfClass:root]: YES
	//   [NSObject isMemberOfClass:root]: NO
	//   [Dog isKindOfClass:dogs]: NO
	//   [Dog isMemberOfClass:dogs]: NO
	//
	// Predict: So what is the class Dog a member of, and is it a kind of NSObject?
	//   [Dog isMemberOfClass:object_getClass(dogs)]: YES
	//   [Dog isKindOfClass:root]: YES
	//
	// Rule: Both tests start at the receiver's isa, which for a class is its
	// metaclass. isKindOfClass: goes on up the superclasses, and the only class above
	// the metaclasses is the root, NSObject.
}
