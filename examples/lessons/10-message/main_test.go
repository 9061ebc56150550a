package main

func Example() {
	main()
	// Output:
	// Lesson 10: the path of a message
	//
	// Predict: Dog inherits eat from Animal, and is sent it twice. How many searches
	// are there, and whose cache is filled?
	//   CACHES: -[Dog eat] is cached in Dog, with the method of Animal.
	//   [dog eat]: munch
	//   [dog eat]: munch
	//
	// Predict: Dog's speak sends speak to super. Where does that second search start,
	// and who is self?
	//   CACHES: -[Dog speak] is cached in Dog, with the method of Dog.
	//   CACHES: The super send of speak from Dog is cached in Dog, with the method of
	//     Animal. Apple differs: a super send uses the cache of the superclass, where
	//     its search starts, and not the receiver's.
	//   [dog speak]: a noise from a Dog
	//
	// Predict: No list has sit, but Dog's resolver adds it. If it is sent twice, how
	// often is the resolver asked?
	//   RESOLVE: No list has -[Dog sit], so the resolver of Dog is asked to add it.
	//   CACHES: -[Dog sit] is cached in Dog, with the method of Dog (added).
	//   [dog sit]: learned just now
	//   [dog sit]: learned just now
	//
	// Predict: Dog gets an owner, and forwards pay to it. If pay is sent twice, which
	// steps are repeated?
	//   CACHES: -[Dog setOwner:] is cached in Dog, with the method of Dog.
	//   RESOLVE: No list has -[Dog pay], so the resolver of Dog is asked to add it.
	//   CACHES: -[Dog pay] has no method, and the cache of Dog remembers to forward
	//     it.
	//   FORWARD: -[Dog pay] is passed on to a forwarding target, of class Owner.
	//   CACHES: -[Owner pay] is cached in Owner, with the method of Owner.
	//   [dog pay]: the owner pays
	//   FORWARD: -[Dog pay] is passed on to a forwarding target, of class Owner.
	//   [dog pay]: the owner pays
	//
	// Predict: Nobody knows fly. Who is asked before the send fails?
	//   RESOLVE: No list has -[Dog fly], so the resolver of Dog is asked to add it.
	//   CACHES: -[Dog fly] has no method, and the cache of Dog remembers to forward
	//     it.
	//   FORWARD: methodSignatureForSelector: gives the signature "v@:" for -[Dog fly].
	//   FORWARD: -[Dog fly] becomes an invocation, and is given to forwardInvocation:
	//     to handle.
	//   FORWARD: Nobody takes -[Dog fly], so doesNotRecognizeSelector: is sent: it is
	//     an unrecognized selector.
	//   -[Dog fly]: unrecognized selector sent to instance 0x600104c0d690
	//
	// Rule: A send tries the cache, the lists of each class upwards, the resolver, a
	// forwarding target and, given a signature, an invocation. Then the receiver does
	// not recognize it.
}
