package main

func Example() {
	main()
	// Output:
	// Lesson 9: associated objects
	//
	// Predict: A dog is given an age. The table's first level finds the dog: by what
	// key?
	//   level 1: the key is the address with every bit flipped: true
	//   level 2: [{Key:age Policy:assign Value:3}], in 4 buckets
	//
	// Predict: The dog's own table has four buckets and one key. Which key makes it
	// grow?
	//   2 keys: 4 buckets
	//   3 keys: 8 buckets
	//
	// Predict: A ball with a retain count of 1 is stored under each policy, and then
	// nil is. What happens to its count?
	//   assign: holds the ball, and the ball's count is 1
	//     after nil: present is false, and the count is 1
	//   retain, nonatomic: holds the ball, and the ball's count is 2
	//     after nil: present is false, and the count is 1
	//   retain: holds the ball, and the ball's count is 2
	//     after nil: present is false, and the count is 1
	//   copy, nonatomic: holds the copy of ball, and the ball's count is 1
	//     after nil: present is false, and the count is 1
	//   copy: holds the copy of ball, and the ball's count is 1
	//     after nil: present is false, and the count is 1
	//
	// Predict: Only the dog's association keeps the ball alive now. What happens when
	// the dog is released?
	//   DEALLOC: Dog #1 is sent dealloc, because its retain count reached zero.
	//   ASSOCIATIONS: Dog #1 lets go of Toy #1 under the key favourite, because the owner is being deallocated.
	//   DEALLOC: Toy #1 is sent dealloc, because its retain count reached zero.
	//   owners left in the table: 0
	//
	// Rule: Associations live outside the object, in a table of tables. The policy
	// says how a value is held, nil removes it, and dealloc releases what is left.
}
