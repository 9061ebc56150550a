// Generated declares classes as plain Go. objcgen writes the rest, in objc_gen.go.
package main

import (
	"fmt"
	"log"

	"github.com/objc/objc"
)

//go:generate go run github.com/objc/objc/cmd/objcgen

//objc:class
type Animal struct {
	objc.Object
	Name string
}

//objc:method
func (a *Animal) speak() string { return "I am " + a.Name }

//objc:class
type Dog struct{ Animal } // the superclass is what it embeds

//objc:method
func (d *Dog) speak() string { return d.superSpeak() + ", woof" }

func main() {
	rt := objc.NewRuntime()
	if err := rt.Load(Image); err != nil {
		log.Fatal(err)
	}
	dog := NewDog(rt)
	dog.Name = "Rex"
	fmt.Println(dog.Animal.Speak()) // a message, so Dog's method runs: I am Rex, woof
}
