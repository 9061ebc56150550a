package macho_test

import (
	"fmt"
	"log"

	"github.com/objc/objc"
	"github.com/objc/objc/macho"
)

func ExampleRead() {
	program, err := macho.Read("", "testdata/Demo.app")
	if err != nil {
		log.Fatal(err)
	}
	rt := objc.NewRuntime()
	if err := rt.Load(program.Images()...); err != nil {
		log.Fatal(err)
	}
	store := objc.New[objc.Object](rt.Class("Store"))
	fmt.Println(objc.Perform(store, "save"))
	// Output: -[Store(Tracking) save] in Analytics <nil>
}
