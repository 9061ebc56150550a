package main

func Example() {
	main()
	// Output:
	// Lesson 1: classes, metaclasses and the root's loop
	//
	// Predict: An instance's isa is its class. Where do the isa pointers lead from
	// there?
	//   the isa of Dog is Dog (meta)
	//   the isa of Dog (meta) is NSObject (meta)
	//   the isa of NSObject (meta) is NSObject (meta)
	//
	// Predict: And the superclass pointers, starting from Dog's metaclass?
	//   the superclass of Dog (meta) is Animal (meta)
	//   the superclass of Animal (meta) is NSObject (meta)
	//   the superclass of NSObject (meta) is NSObject
	//   the superclass of NSObject is nil
	//
	// Predict: myIsa is an instance method of NSObject. Can the class Dog itself
	// answer it?
	//   MESSAGES: +[Dog myIsa] is sent.
	//   MESSAGES: Cache miss: Dog (meta) has no entry for myIsa, so the lists are
	//     searched.
	//   MESSAGES: Dog (meta) has no method list, so the search goes up to the
	//     superclass, Animal (meta).
	//   MESSAGES: Animal (meta) has no method list, so the search goes up to the
	//     superclass, NSObject (meta).
	//   MESSAGES: myIsa is not in the class methods of NSObject(Foundation).
	//   MESSAGES: myIsa is not in the class methods of NSObject, so the search goes up
	//     to the superclass, NSObject.
	//   MESSAGES: -[NSObject myIsa] is found in the list of NSObject(Describing).
	//   CACHES: +[Dog myIsa] is cached in Dog (meta), with the method of
	//     NSObject(Describing).
	//   [Dog myIsa]: Dog (meta)
	//
	// Rule: A class is an instance of its metaclass. The root metaclass is its own
	// isa, and inherits from the root class.
}
