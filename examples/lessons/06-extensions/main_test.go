package main

func Example() {
	main()
	// Output:
	// Lesson 6: extension against category
	//
	// Predict: An extension adds secret, and a category adds wave. What can the
	// runtime tell of each?
	//   categories: [Person(Social)]
	//   -[Person(Social) wave] is in a category list
	//   -[Person secret] is in a base list
	//
	// Predict: The extension is private. Does its method answer a message from
	// outside?
	//   [person secret]: likes Go
	//
	// Predict: The category declares a property, nickname. Does setNickname: work?
	//   declared: true, has an ivar: false, unrecognized selector: true
	//
	// Predict: Another category brings accessors for mood. The struct cannot grow, so
	// where does the value go?
	//   ASSOCIATIONS: Person #1 now has "sunny" under the key mood, with the policy copy, nonatomic.
	//
	// Rule: An extension is compiled into its class. A category comes too late to add
	// storage, so its properties need associations.
}
