package main

func Example() {
	main()
	// Output:
	// Lesson 8: +initialize against +load
	//
	// Predict: Animal, Cat and Cat(Toys) each have +load and +initialize. Dog has
	// neither. What runs at launch?
	//   +[Animal load] runs, and self is Animal
	//   +[Cat load] runs, and self is Cat
	//   +[Cat(Toys) load] runs, and self is Cat
	//
	// Predict: Now the program makes its first Dog. How often does Animal's
	// +initialize run?
	//   +[Animal initialize] runs, and self is Animal
	//   +[Animal initialize] runs, and self is Dog
	//
	// Predict: Then a second Dog, and the first Cat. What runs?
	//   +[Cat(Toys) initialize] runs, and self is Cat
	//
	// Rule: +initialize is an ordinary message, sent once to each class on first use:
	// it is inherited, and a category hides it. Check self before doing one-time work.
}
