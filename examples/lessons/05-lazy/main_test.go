package main

func Example() {
	main()
	// Output:
	// Lesson 5: lazy classes, +load and the linker
	//
	// Predict: In Classes.m, an Eager class has +load, and the digit says how many of
	// a class's two categories do. Plain has one empty category. When is each class
	// realized, and which get an rwe?
	//   class   categories  realized              rwe
	//   Lazy0   merged      first use             no
	//   Lazy1   merged      non-lazy              no
	//   Lazy2   kept        a category has +load  yes
	//   Eager0  merged      non-lazy              no
	//   Eager1  kept        non-lazy              yes
	//   Eager2  kept        non-lazy              yes
	//   Plain   none        first use             no
	//
	// Rule: The linker merges a class's categories unless there are two or more +load
	// methods among them and it. What is left attaches at run time, to an rwe, unless
	// it is empty.
	//
	// Predict: And if the same code is linked with -no_objc_category_merging?
	//   class   categories  realized              rwe
	//   Lazy0   kept        first use             yes
	//   Lazy1   kept        a category has +load  yes
	//   Lazy2   kept        a category has +load  yes
	//   Eager0  kept        non-lazy              yes
	//   Eager1  kept        non-lazy              yes
	//   Eager2  kept        non-lazy              yes
	//   Plain   none        first use             no
}
