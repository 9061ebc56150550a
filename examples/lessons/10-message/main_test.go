package main

func Example() {
	main()
	// Output:
	// Lesson 10: the path of a message
	//
	// Predict: Dog inherits eat from Animal, and is sent it twice. How many searches
	// are there, and whose cache is filled?
	//   [dog eat]: munch, munch
	//   CACHES: -[Dog eat] is found in the list of Animal, and cached in Dog.
	//
	// Predict: Dog's speak sends speak to super. Where does that second search start,
	// and who is self?
	//   [dog speak]: woof, and then Animal's noise, made by a Dog
	//
	// Predict: No list has sit, but Dog's resolver adds it. If it is sent twice, how
	// often is the resolver asked?
	//   [dog sit]: learned just now, learned just now
	//   RESOLVE: No list has -[Dog sit], so the resolver of Dog is asked to add it.
	//
	// Predict: Dog forwards pay to its owner. If it is sent twice, which steps are
	// repeated?
	//   [dog pay]: the owner pays, the owner pays
	//   RESOLVE: No list has -[Dog pay], so the resolver of Dog is asked to add it.
	//   FORWARD: -[Dog pay] is passed on to a forwarding target, of class Owner.
	//   FORWARD: -[Dog pay] is passed on to a forwarding target, of class Owner.
	//
	// Predict: Nobody knows fly. Who is asked before the send fails?
	//   RESOLVE: No list has -[Dog fly], so the resolver of Dog is asked to add it.
	//   FORWARD: -[Dog fly] becomes an invocation, and is given to forwardInvocation: to handle. Apple differs: it first sends methodSignatureForSelector:, and with no signature there is no invocation.
	//   FORWARD: Nobody takes -[Dog fly], so doesNotRecognizeSelector: is sent: it is an unrecognized selector.
	//   objc: -[Dog fly]: unrecognized selector
	//
	// Rule: A send tries the cache, the lists of each class upwards, the resolver, a
	// forwarding target and an invocation, in that order.
}
