// Interpreter runs a small object-oriented Lisp. The language keeps its own values
// and methods, and the runtime does its inheritance, lookup and caching.
//
// Start at objects.go, which is the part that rests on the runtime.
package main

import (
	"fmt"
	"log"
)

// A list is a special form, or else a message: (selector receiver arguments...).
const script = `
(class Animal Object
  (def init (name) (put name name))
  (def sound () "...")
  (def describe () (join (get name) " says " (sound self))))

(class Dog Animal
  (def sound () "woof")
  (def describe () (join (super) "!")))

(let rex (new Dog "Rex"))
(let fido (new Dog "Fido"))
(print (describe rex))

// Integers, strings and nil have classes, and those are open too.
(reopen Integer (def double () (+ self self)))
(reopen String (def describe () (join "'" self "'")))
(reopen Nil (def describe () "nobody"))
(print (double 21) (describe "Rex") (describe nil))

// A method is replaced, and then removed, so that the inherited one answers.
(reopen Dog (def sound () "WOOF"))
(print (describe rex))
(undef Dog sound)
(print (describe rex))

// One object gets methods of its own.
(extend rex
  (def describe () (join (super) " And he bites."))
  (def method_missing (name) (join (get name) " will not " name)))
(print (describe rex) "/" (describe fido))
(print (fetch rex))

// A class is defined again. Old instances keep the old one.
(class Dog Animal (def sound () "yip"))
(print (describe (new Dog "Bit")) "/" (describe fido))

(fetch fido)
`

func main() {
	in, err := newInterpreter()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("error:", in.run(script))
}
