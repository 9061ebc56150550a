package main

func Example() {
	main()
	// Output:
	// Lesson 5: lazy classes, +load and the linker
	//
	// Predict: NonLazy classes have +load, and the digit says how many of a class's
	// two categories do. Which get an rwe?
	//   class     work is in     realized because      rwe
	//   Lazy0     base list      first use             false
	//   Lazy1     base list      non-lazy              false
	//   Lazy2     category list  a category has +load  true
	//   NonLazy0  base list      non-lazy              false
	//   NonLazy1  category list  non-lazy              true
	//   NonLazy2  category list  non-lazy              true
	//
	// Predict: And if the same code is linked with -no_objc_category_merging?
	//   class     work is in     realized because      rwe
	//   Lazy0     category list  first use             true
	//   Lazy1     category list  a category has +load  true
	//   Lazy2     category list  a category has +load  true
	//   NonLazy0  category list  non-lazy              true
	//   NonLazy1  category list  non-lazy              true
	//   NonLazy2  category list  non-lazy              true
	//
	// Predict: Does an empty category, which no linker has merged, give its class an
	// rwe?
	//   Plain has an rwe: false
	//
	// Rule: The linker merges a class's categories unless there are two or more +load
	// methods among them and it. What is left attaches at run time, to an rwe.
}
