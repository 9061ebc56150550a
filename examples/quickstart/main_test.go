package main

func Example() {
	main()
	// Output:
	// +load Person
	// +load Person(Loud)
	// +initialize Person
	// HEY world
	// HEY Al <nil>
}
