package main

func Example() {
	main()
	// Output:
	// says it is a Thermostat but is a Notifying_Thermostat_degrees
	// hall: 0 -> 19
	// hall: 19 -> 21
	// a Thermostat again, at 16
}
