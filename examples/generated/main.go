// Generated declares classes as plain Go. objcgen writes the rest, in objc_gen.go.
package main

import (
	"fmt"
	"log"
	"strings"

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
	more(rt, dog)
}

func more(rt *objc.Runtime, dog *Dog) {
	dog.SetNickname("Rexy")
	fmt.Println(dog.Greet("Tom", "Ann"))
	fmt.Println(objc.Perform(dog, "greet:", "Tom", "Ann"))
	fmt.Println(DogClassIn(rt).Named("Bo").Speak())
}

//objc:method
func (d *Dog) greet(names ...string) string {
	return d.Nickname() + " greets " + strings.Join(names, " and ")
}

//objc:category
type Loud struct{ *Dog }

//objc:method
func (d Loud) greet(hidden func(...string) string, names ...string) string {
	return strings.ToUpper(hidden(names...))
}

//objc:property Loud
var nickname = objc.NewKey[string]("nickname", objc.RetainNonatomic)

//objc:method
func (c AnimalClass) named(name string) *Animal {
	a := objc.New[Animal](c.Class)
	a.Name = name
	return a
}

//objc:method
func (c AnimalClass) initialize() { fmt.Println("+initialize", c.Class) }
