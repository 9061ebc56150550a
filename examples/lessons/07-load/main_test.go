package main

func Example() {
	main()
	// Output:
	// Lesson 7: the order of +load
	//
	// Predict: One image links Dog, its superclass Animal, Dog(Tricks) and
	// Animal(Care), in that order. When does each +load run?
	//   +[Animal load]
	//   +[Dog load]
	//   +[Dog(Tricks) load]
	//   +[Animal(Care) load]
	//
	// Predict: A library has View and View(Style), and the app that needs it has
	// Button. Do all classes go before all categories?
	//   +[View load]
	//   +[View(Style) load]
	//   +[Button load]
	//
	// Predict: Puppy inherits from Dog and has no +load. What runs when it is loaded,
	// and what if it is then sent load?
	//   loaded; now [Puppy load]
	//   +[Dog(Tricks) load]
	//
	// Rule: Image by image: classes first, each after its superclass, and then
	// categories in link order. The runtime calls each +load directly, so none hides
	// another.
}
