package main

import (
	"fmt"
	"log"

	"github.com/objc/objc"
)

func Example() {
	main()
	// Output:
	// +initialize Animal
	// +initialize Dog
	// I am Rex, woof
}

func Example_more() {
	rt := objc.NewRuntime()
	if err := rt.Load(Image); err != nil {
		log.Fatal(err)
	}
	dog := NewDog(rt)
	dog.SetNickname("Rexy")
	fmt.Println(dog.Greet("Tom", "Ann"))
	fmt.Println(objc.Perform(dog, "greet:", "Tom", "Ann"))
	fmt.Println(DogClassIn(rt).Named("Bo").Speak())
	// Output:
	// +initialize Animal
	// +initialize Dog
	// REXY GREETS TOM AND ANN
	// REXY GREETS TOM AND ANN <nil>
	// I am Bo, woof
}
