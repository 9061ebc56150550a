package main

func Example() {
	main()
	// Output:
	// Lesson 16: two libraries with one category method
	//
	// Predict: The app links the libraries Charts and then Maps. Each adds +load and
	// asLabel to NSString. Does it link, and whose +load runs?
	//   +[NSString(Charts) load]
	//   +[NSString(Maps) load]
	//
	// Predict: The asLabel of Charts makes [this], and that of Maps makes <this>. What
	// does each library get when it sends asLabel?
	//   Charts gets [sales]
	//   Maps gets [Paris]
	//
	// Rule: The whole process shares one NSString, so one category wins even inside
	// the other library. Libraries are mapped backwards: the one that is linked first
	// wins. Give a category's methods a prefix.
	//
	// Predict: What if the app links Maps before Charts?
	//   +[NSString(Maps) load]
	//   +[NSString(Charts) load]
	//   Charts gets <sales>
	//   Maps gets <Paris>
}
