package main

func Example() {
	main()
	// Output:
	// +initialize Animal
	// +initialize Dog
	// I am Rex, woof
	// REXY GREETS TOM AND ANN
	// REXY GREETS TOM AND ANN <nil>
	// I am Bo, woof
}
