package main

func Example() {
	main()
	// Output:
	// Lesson 7: the order of +load
	//
	// Predict: The library Pets links Dog(Tricks), Dog, Animal(Care) and Dog's
	// superclass Animal, in that order. The app that needs it has Owner and Puppy. All
	// but Puppy have +load. In what order do they run?
	//   +[Animal load]
	//   +[Dog load]
	//   +[Dog(Tricks) load]
	//   +[Animal(Care) load]
	//   +[Owner load]
	//
	// Predict: Puppy inherits from Dog. What runs if the program now sends it load?
	//   +[Dog(Tricks) load]
	//
	// Rule: Image by image: classes first, each after its superclass, and then
	// categories in link order. The runtime calls each +load directly, so none hides
	// another.
}
