package main

import "github.com/objc/objc/examples/lessons/internal/lessontest"

func Example() {
	lessontest.MaskingAddresses(main)
	// Output:
	// Lesson 10: the path of a message
	//
	// Predict: Dog inherits eat from Animal, and is sent it twice. How many searches
	// are there, and whose cache is filled?
	//   MESSAGES: -[Dog eat] is sent.
	//   MESSAGES: Cache miss: Dog has no entry for eat, so the lists are searched.
	//   MESSAGES: eat is not in the list of Dog, so the search goes up to the
	//     superclass, Animal.
	//   MESSAGES: -[Animal eat] is found in the list of Animal.
	//   CACHES: -[Dog eat] is cached in Dog, with the method of Animal.
	//   [dog eat]: munch
	//   MESSAGES: -[Dog eat] is sent.
	//   MESSAGES: Cache hit: Dog has eat, from Animal, so the search ends here.
	//   [dog eat]: munch
	//
	// Predict: Dog's speak sends speak to super. Where does that second search start,
	// and who is self?
	//   MESSAGES: -[Dog speak] is sent.
	//   MESSAGES: Cache miss: Dog has no entry for speak, so the lists are searched.
	//   MESSAGES: -[Dog speak] is found in the list of Dog.
	//   CACHES: -[Dog speak] is cached in Dog, with the method of Dog.
	//   MESSAGES: -[Dog speak] is sent to super: the search starts above Dog, and self
	//     stays the same.
	//   MESSAGES: Cache miss: Dog has no entry for speak, so the lists are searched.
	//     Apple differs: a super send uses the cache of the superclass, where its
	//     search starts, and not the receiver's.
	//   MESSAGES: -[Animal speak] is found in the list of Animal.
	//   CACHES: The super send of speak from Dog is cached in Dog, with the method of
	//     Animal. Apple differs: a super send uses the cache of the superclass, where
	//     its search starts, and not the receiver's.
	//   [dog speak]: a noise from a Dog
	//
	// Predict: No list has sit, but Dog's resolver adds it. If it is sent twice, how
	// often is the resolver asked?
	//   MESSAGES: -[Dog sit] is sent.
	//   MESSAGES: Cache miss: Dog has no entry for sit, so the lists are searched.
	//   MESSAGES: sit is not in the list of Dog, so the search goes up to the
	//     superclass, Animal.
	//   MESSAGES: sit is not in the list of Animal, so the search goes up to the
	//     superclass, NSObject.
	//   MESSAGES: sit is not in the list of NSObject(Foundation).
	//   MESSAGES: sit is not in the list of NSObject.
	//   RESOLVE: No list has -[Dog sit], so the resolver of Dog is asked to add it.
	//   MESSAGES: -[Dog sit] is found in the list of Dog (added).
	//   CACHES: -[Dog sit] is cached in Dog, with the method of Dog (added).
	//   [dog sit]: learned just now
	//   MESSAGES: -[Dog sit] is sent.
	//   MESSAGES: Cache hit: Dog has sit, from Dog (added), so the search ends here.
	//   [dog sit]: learned just now
	//
	// Predict: Dog forwards pay to its owner. If pay is sent twice, which steps are
	// repeated?
	//   MESSAGES: -[Dog pay] is sent.
	//   MESSAGES: Cache miss: Dog has no entry for pay, so the lists are searched.
	//   MESSAGES: pay is not in the list of Dog (added).
	//   MESSAGES: pay is not in the list of Dog, so the search goes up to the
	//     superclass, Animal.
	//   MESSAGES: pay is not in the list of Animal, so the search goes up to the
	//     superclass, NSObject.
	//   MESSAGES: pay is not in the list of NSObject(Foundation).
	//   MESSAGES: pay is not in the list of NSObject.
	//   RESOLVE: No list has -[Dog pay], so the resolver of Dog is asked to add it.
	//   RESOLVE: The resolver declines: it has added no method for pay.
	//   CACHES: -[Dog pay] has no method, and the cache of Dog remembers to forward
	//     it.
	//   FORWARD: -[Dog pay] is passed on to a forwarding target, of class Owner.
	//   MESSAGES: -[Owner pay] is sent.
	//   MESSAGES: Cache miss: Owner has no entry for pay, so the lists are searched.
	//   MESSAGES: -[Owner pay] is found in the list of Owner.
	//   CACHES: -[Owner pay] is cached in Owner, with the method of Owner.
	//   [dog pay]: the owner pays
	//   MESSAGES: -[Dog pay] is sent.
	//   MESSAGES: Cache hit: Dog knows that pay has no method, so it is forwarded with
	//     no search and no resolver.
	//   FORWARD: -[Dog pay] is passed on to a forwarding target, of class Owner.
	//   MESSAGES: -[Owner pay] is sent.
	//   MESSAGES: Cache hit: Owner has pay, from Owner, so the search ends here.
	//   [dog pay]: the owner pays
	//
	// Predict: Nobody knows fly. Who is asked before the send fails?
	//   MESSAGES: -[Dog fly] is sent.
	//   MESSAGES: Cache miss: Dog has no entry for fly, so the lists are searched.
	//   MESSAGES: fly is not in the list of Dog (added).
	//   MESSAGES: fly is not in the list of Dog, so the search goes up to the
	//     superclass, Animal.
	//   MESSAGES: fly is not in the list of Animal, so the search goes up to the
	//     superclass, NSObject.
	//   MESSAGES: fly is not in the list of NSObject(Foundation).
	//   MESSAGES: fly is not in the list of NSObject.
	//   RESOLVE: No list has -[Dog fly], so the resolver of Dog is asked to add it.
	//   RESOLVE: The resolver declines: it has added no method for fly.
	//   CACHES: -[Dog fly] has no method, and the cache of Dog remembers to forward
	//     it.
	//   FORWARD: forwardingTargetForSelector: is asked, and names no forwarding target
	//     for -[Dog fly].
	//   FORWARD: methodSignatureForSelector: gives the signature "v@:" for -[Dog fly].
	//   FORWARD: -[Dog fly] becomes an invocation, and is given to forwardInvocation:
	//     to handle.
	//   FORWARD: Nobody takes -[Dog fly], so doesNotRecognizeSelector: is sent: it is
	//     an unrecognized selector.
	//   -[Dog fly]: unrecognized selector sent to instance 0x…
	//
	// Rule: A send tries the cache, the lists of each class upwards, the resolver, a
	// forwarding target and, given a signature, an invocation. Then the receiver does
	// not recognize it.
}
