// Interpreter runs a small Lisp whose classes are the runtime's. Scripts define
// and reopen classes, subclass those written in Go, and answer Go's typed sends.
package main

import (
	"fmt"
	"log"

	"github.com/objc/objc"
)

var (
	sound    = objc.NewSel0[string]("sound")
	describe = objc.NewSel0[string]("describe")
)

// Animal is written in Go, and sends a message that scripts override.
var host = &objc.Image{Name: "host", Classes: []objc.ClassDef{{
	Name: "Animal",
	Methods: []objc.MethodDef{
		sound.Impl(func(*objc.Object) string { return "..." }),
		describe.Impl(func(self *objc.Object) string { return "the " + self.Class().Name() + " that says " + sound.Send(self) }),
	},
}}}

const script = `
(class Dog Animal
  (def sound () "woof")
  (def named (n) (put name n) self)
  (def describe () (join (get name) ", " (super describe))))

(let rex (send (new Dog) named "Rex"))
(print (send rex describe))

(reopen Dog
  (def sound () "WOOF"))
(print (send rex describe))

(reopen Animal
  (def greet (other) (join (send self sound) " at " (send other describe))))
(print (send rex greet (new Animal)))

(send rex gret rex)
`

func main() {
	rt := objc.NewRuntime()
	if err := rt.Load(host); err != nil {
		log.Fatal(err)
	}
	globals := scope{}
	fmt.Println("error:", run(rt, script, globals))

	// Go's typed send reaches the script's method.
	fmt.Println("from Go:", sound.Send(globals["rex"].(objc.ID)))
}
