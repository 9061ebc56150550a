package main

// A variadic method, a category, a property and class methods. main_test.go sends them.

import (
	"fmt"
	"strings"

	"github.com/objc/objc"
)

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
