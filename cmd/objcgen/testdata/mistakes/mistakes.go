// Package mistakes has one of each. A want comment gives part of the message for its line.
package mistakes

import (
	"github.com/objc/objc"
	"github.com/objc/objc/cmd/objcgen/internal/zoo"
)

//objc:class
type Base struct {
	objc.Object
	Name  string // want "name clash: objcgen writes Base.Name for the declaration at"
	Color string //objc:property // want "Color must start with a small letter"
	size  int    //objc:property
}

//objc:method
func (b *Base) speak() string { return "" }

//objc:method
func (b *Base) name() string { return b.Name }

//objc:method
func (b *Base) walk() {}

//objc:method
func (b *Base) run() {}

func (b *Base) Run() {} // want "name clash: objcgen writes Base.Run"

//objc:method speak
func (b *Base) talk() string { return "" } // want "-[Base speak] is declared twice"

//objc:method
func (b *Base) Shout() {} // want "Shout must start with a small letter"

//objc:method
func (b Base) copied() {} // want "must be a *Base"

//objc:method
func (b *Base) lost(x Missing) {} // want "undefined: Missing"

//objc:method
func (b *Base) setSize(size string) {} // want "accessor of the property size"

//objc:method
func (b *Base) init() {} // want "signature of -[NSObject init], which is a func() *objc.Object"

//objc:method
func (BaseClass) load() int { return 0 } // want "signature of +[NSObject load], which is a func()"

//objc:method
func (*BaseClass) make() {} // want "must be a BaseClass, not a pointer"

//objc:method one two // want "the form is //objc:method [selector]"
func (b *Base) wordy() {}

func NewBase() {} // want "name clash: objcgen writes NewBase"

var Image int // want "name clash: objcgen writes Image"

const SelWalk = 1 // want "name clash: objcgen writes SelWalk"

//objc:class
type Derived struct {
	Base
	Size int // want "name clash: objcgen writes Derived.Size"
}

//objc:method
func (d *Derived) speak(loudly bool) string { return "" } // want "-[Derived speak] is a func(bool) string, but an override must have the signature of -[Base speak] at"

//objc:method sprint
func (d *Derived) run() {} // want "Run cannot send sprint"

func (d *Derived) walk() {} // want "has the name of -[Base walk]"

//objc:class
type Second struct { // want "Second must embed objc.Object, or its superclass's struct, as its first field"
	id int
	objc.Object
}

//objc:method
func (s *Second) fine() {}

//objc:class
type ByPointer struct {
	*Base // want "embeds Base by pointer"
}

//objc:class
type Number int // want "must be declared as a struct"

//objc:class
type Box[T any] struct{ objc.Object } // want "cannot have type parameters"

type Plain struct{ objc.Object }

//objc:method
func (p *Plain) orphan() {} // want "Plain, which has no //objc:class"

//objc:class
type OnPlain struct {
	Plain // want "Plain has no //objc:class"
}

//objc:class super=Plain
type OnPlainByName struct{ Plain }

//objc:class Base
type Twin struct{ objc.Object } // want "the class Base is also declared at"

//objc:class
type NSObject struct{ objc.Object } // want "the runtime's own class"

//objc:class
type Wolf struct{ zoo.Dog }

//objc:method
func (w *Wolf) fetch(n int) string { return "" } // want "signature of -[Dog(Tricks) fetch:] at"

//objc:category
type Stateful struct { // want "must embed a pointer to its class and nothing else"
	*zoo.Dog
	mood string
}

//objc:category
type Odd struct{ *zoo.Animal }

//objc:method
func (Odd) speak() int { return 0 } // want "signature of -[Animal speak]"

//objc:method
func (Odd) fetch(n int) {} // want "signature of -[Dog(Tricks) fetch:]"

//objc:method
func (Odd) find(hidden func(), food string) (int, bool) { return 0, false } // want "must be a func(string) (int, bool)"

//objc:method
func (Odd) name() string { return "" } // want "the name is taken at"

//objc:property Nobody // want "Nobody is no class or category"
var ownerless = objc.NewKey[int]("ownerless", objc.Assign)

//objc:property Base
var notAKey int // want "must be an *objc.Key"

//objc:clas // want "there is no directive //objc:clas"
type Typo struct{ objc.Object }

//objc:method // want "directly above a method"
func function() {}

//objc:class // want "directly above a struct type"

type Adrift struct{ objc.Object }
