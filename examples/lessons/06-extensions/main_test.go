package main

import "github.com/objc/objc/examples/lessons/internal/lessontest"

func Example() {
	lessontest.MaskingAddresses(main)
	// Output:
	// Lesson 6: extension against category
	//
	// Predict: An extension declares the property secret, and a category declares
	// nickname. Which has an ivar, and which has a getter?
	//   secret: property yes, ivar yes, getter yes
	//   nickname: property yes, ivar no, getter no
	//
	// Predict: The extension is private. Does its getter answer a message from
	// outside?
	//   secret: likes C
	//
	// Predict: Setting the nickname compiles. Does it work?
	//   -[Person setNickname:]: unrecognized selector sent to instance 0x…
	//
	// Predict: Another category has accessors for mood. The object cannot grow, so
	// where does the value go?
	//   ASSOCIATIONS: A shard of the table of owners is made, with 4 buckets. Apple
	//     differs: it has one table of owners under one lock, and no shards.
	//   ASSOCIATIONS: The table of Person #1 is made, with 4 buckets. Apple differs:
	//     an owner's address is disguised by negating it, where ours flips its bits,
	//     as objc4 did up to 756.2.
	//   ASSOCIATIONS: Person #1 now has @"sunny" under the key mood, with the policy
	//     copy, nonatomic.
	//   mood: sunny
	//   DEALLOC: Person #1 is sent dealloc, because its retain count reached zero.
	//   ASSOCIATIONS: Person #1 lets go of @"sunny" under the key mood, because the
	//     owner is being deallocated.
	//
	// Rule: An extension is compiled into its class. A category comes too late to add
	// storage, so its properties need associations.
}
