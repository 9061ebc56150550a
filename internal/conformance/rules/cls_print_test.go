package rules_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

func TestH35_PrintingAnObjectShowsItsClassAndFields(t *testing.T) {
	w := zoo(t).define(
		objc.ClassDef{Name: "Friendly", Super: "Dog", Layout: objc.LayoutOf[Friendly]()},
		objc.ClassDef{Name: "Titled", Super: "Animal", Layout: objc.LayoutOf[Titled]()})
	x, titled := objc.New[Friendly](w.Class("Friendly")), objc.New[Titled](w.Class("Titled"))
	x.Name, x.Friend, x.others, x.Wait, titled.Name = "Rex", x, []objc.ID{x}, time.Second, "Tom"
	together(2, func(i int) {
		if i == 0 {
			label.Set(x, "racing")
			return
		}
		for _, verb := range []string{"%v", "%+v", "%#v", "%s"} {
			assert.Equal(t, fmt.Sprintf("Friendly{Name:Rex Tricks:0 Friend:<Friendly %p> others:[%[1]p] Wait:1s}", x), fmt.Sprintf(verb, x))
		}
	})
	assert.Equal(t, "Sir Tom", fmt.Sprint(titled))
}

type (
	Failed struct {
		objc.Object
		Own, Plain error
	}
	failure struct{ of *Failed }
)

func (f failure) Error() string { return fmt.Sprint(f.of) }

func TestH35_AnErrorThatPrintsItsObjectIsNotFollowed(t *testing.T) {
	x := objc.New[Failed](launch(t).define(objc.ClassDef{Name: "Failed", Layout: objc.LayoutOf[Failed]()}).Class("Failed"))
	x.Own, x.Plain = failure{x}, errors.New("no")
	assert.Equal(t, fmt.Sprintf("Failed{Own:{%p} Plain:no}", x), fmt.Sprint(x))
}
