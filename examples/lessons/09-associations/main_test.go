package main

func Example() {
	main()
	// Output:
	// Lesson 9: associated objects
	//
	// Predict: ARC is off. A dog is given a ball whose retain count is 1, under a
	// policy that retains. What is made, and what is the count?
	//   ASSOCIATIONS: A shard of the table of owners is made, with 4 buckets. Apple
	//     differs: it has one table of owners under one lock, and no shards.
	//   ASSOCIATIONS: The table of Dog #1 is made, with 4 buckets. Apple differs: an
	//     owner's address is disguised by negating it, where ours flips its bits, as
	//     objc4 did up to 756.2.
	//   ASSOCIATIONS: Dog #1 now has Toy #1 under the key &toyKey, with the policy
	//     retain, nonatomic.
	//   ball: 2
	//
	// Predict: A bone replaces the ball under the same key. What happens to the two
	// counts?
	//   before: ball 2, bone 1
	//   ASSOCIATIONS: Dog #1 now has Toy #2 under the key &toyKey, with the policy
	//     retain. Apple differs: this atomic policy also retains and autoreleases the
	//     value at each read.
	//   ASSOCIATIONS: Dog #1 lets go of Toy #1 under the key &toyKey, because it was
	//     replaced.
	//   after: ball 1, bone 2
	//
	// Predict: The ball is stored under two more keys, by assign and by copy. Does its
	// count change, and which key makes the dog's four buckets grow?
	//   ASSOCIATIONS: Dog #1 now has Toy #1 under the key &spareKey, with the policy
	//     assign.
	//   ASSOCIATIONS: The table of Dog #1 reaches three quarters, and grows from 4 to
	//     8 buckets.
	//   ASSOCIATIONS: Dog #1 now has Toy #3 under the key &copyKey, with the policy
	//     copy, nonatomic.
	//   ball: 1
	//
	// Predict: The copy is replaced by another, and then nil is stored under both
	// keys. Which toys are deallocated?
	//   ASSOCIATIONS: Dog #1 now has Toy #4 under the key &copyKey, with the policy
	//     copy. Apple differs: this atomic policy also retains and autoreleases the
	//     value at each read.
	//   ASSOCIATIONS: Dog #1 lets go of Toy #3 under the key &copyKey, because it was
	//     replaced.
	//   DEALLOC: Toy #3 is sent dealloc, because its retain count reached zero.
	//   the copy is deallocated
	//   ASSOCIATIONS: Dog #1 lets go of Toy #4 under the key &copyKey, because it was
	//     removed.
	//   DEALLOC: Toy #4 is sent dealloc, because its retain count reached zero.
	//   the copy is deallocated
	//   ASSOCIATIONS: Dog #1 lets go of Toy #1 under the key &spareKey, because it was
	//     removed.
	//   ball: 1
	//
	// Predict: Only the dog's association keeps the bone alive now. What happens when
	// the dog is released?
	//   DEALLOC: Dog #1 is sent dealloc, because its retain count reached zero.
	//   ASSOCIATIONS: Dog #1 lets go of Toy #2 under the key &toyKey, because the
	//     owner is being deallocated.
	//   DEALLOC: Toy #2 is sent dealloc, because its retain count reached zero.
	//   the bone is deallocated
	//
	// Rule: Associations live outside the object, in a table of tables. The policy
	// says how a value is held. Replacing it, storing nil and the owner's dealloc each
	// release a value that was owned.
}
