package main

func Example() {
	main()
	// Output:
	// <nil>
	// card declined
	// recorded priceOf: [tea]
	// recorded priceOf: [milk]
	// recorded charge:amount: [ada 70]
	// recorded priceOf: [grand piano]
	// recorded charge:amount: [bob 110]
	// objc: -[Shop pricOf:]: unrecognized selector (did you mean "priceOf:"?)
}
