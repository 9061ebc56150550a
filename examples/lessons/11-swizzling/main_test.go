package main

import "github.com/objc/objc/examples/lessons/internal/lessontest"

func Example() {
	lessontest.MaskingAddresses(main)
	// Output:
	// Lesson 11: swizzling, and its trap
	//
	// Predict: Dog inherits speak, and exchanges it with its own logged_speak. What
	// does a dog say?
	//   [dog speak]: [log] a noise
	//
	// Predict: Nobody touched Cat. What does a cat say?
	//   -[Cat logged_speak]: unrecognized selector sent to instance 0x…
	//
	// Predict: This time Dog first adds a speak of its own, with the inherited IMP,
	// and then exchanges. Who is affected?
	//   [dog speak]: [log] a noise
	//   [cat speak]: a noise
	//
	// Rule: An exchange changes two records, and an inherited record belongs to the
	// superclass. Give the class its own method first.
}
