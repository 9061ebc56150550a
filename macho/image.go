package macho

import (
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/macho/internal/metadata"
)

// A Method is what a stand-in returns: where the real method is defined.
type Method struct {
	Image     string
	Class     string
	Category  string // "" for the class's own methods, and those merged into them
	Selector  string
	Metaclass bool // it is a class method
}

// String gives the form "-[Class(Category) selector] in Image".
func (m Method) String() string {
	sign, owner := "-", m.Class
	if m.Metaclass {
		sign = "+"
	}
	if m.Category != "" {
		owner += "(" + m.Category + ")"
	}
	return sign + "[" + owner + " " + m.Selector + "] in " + m.Image
}

// standIns defines the selectors as methods of the owner.
func standIns(owner Method, selectors []string) []objc.MethodDef {
	shared := &owner // so that a closure holds a pointer and not a copy
	return convert(selectors, func(selector string) objc.MethodDef {
		return objc.NewSel(selector).Impl(func(*objc.Object, ...any) (any, error) {
			m := *shared
			m.Selector = selector
			return m, nil
		})
	})
}

func (l *linker) fillImage(u *unit) error {
	u.Image.Protocols = convert(u.Protocols, protocolDef)
	if err := l.fillClasses(u); err != nil {
		return err
	}
	return l.fillCategories(u)
}

// fillClasses puts the non-lazy classes in the order of __objc_nlclslist, which
// is the one that +load follows. The others keep their places.
func (l *linker) fillClasses(u *unit) error {
	index := make(map[uint64]int, len(u.Classes))
	for i, c := range u.Classes {
		index[c.Address] = i
	}
	nonLazy := make([]bool, len(u.Classes))
	var queue []int
	for _, address := range u.NonLazyClasses {
		if i := index[address]; !nonLazy[i] {
			nonLazy[i], queue = true, append(queue, i)
		}
	}

	u.Image.Classes = make([]objc.ClassDef, len(u.Classes))
	for i, c := range u.Classes {
		if nonLazy[i] {
			c, queue = u.Classes[queue[0]], queue[1:]
		} else {
			c.ClassMethods = withoutLoad(c.ClassMethods)
		}
		name := u.classAt[c.Address]
		def := objc.ClassDef{
			Name:               name,
			Root:               c.Root,
			Methods:            standIns(Method{Image: u.Image.Name, Class: name}, c.Methods),
			ClassMethods:       standIns(Method{Image: u.Image.Name, Class: name, Metaclass: true}, c.ClassMethods),
			Properties:         convert(c.Properties, propertyDef),
			ClassProperties:    convert(c.ClassProperties, propertyDef),
			Protocols:          c.Protocols,
			NonLazy:            nonLazy[i],
			ForbidAssociations: c.ForbidAssociations,
			AllowDuplicate:     true,
		}
		if c.Super != (metadata.Ref{}) {
			var err error
			if def.Super, err = l.class(u, c.Super); err != nil {
				return err
			}
		}
		u.Image.Classes[i] = def
	}
	return nil
}

// fillCategories must keep two orders in one list: __objc_catlist decides which
// method wins, and __objc_nlcatlist when +load runs. They agree in what linkers
// emit. From where they do not, each +load goes last, in a category of its own.
func (l *linker) fillCategories(u *unit) error {
	queue := u.NonLazyCategories
	categories := slices.Clone(u.Categories)
	for i, c := range categories {
		if len(queue) > 0 && queue[0].Address == c.Address {
			queue = queue[1:]
		} else {
			categories[i].ClassMethods = withoutLoad(c.ClassMethods)
		}
	}
	for _, c := range queue {
		if slices.Contains(c.ClassMethods, "load") {
			c.Members = metadata.Members{ClassMethods: []string{"load"}}
			categories = append(categories, c)
		}
	}

	for _, c := range categories {
		class, err := l.class(u, c.Class)
		if err != nil {
			return err
		}
		u.Image.Categories = append(u.Image.Categories, objc.CategoryDef{
			Class:           class,
			Name:            c.Name,
			Methods:         standIns(Method{Image: u.Image.Name, Class: class, Category: c.Name}, c.Methods),
			ClassMethods:    standIns(Method{Image: u.Image.Name, Class: class, Category: c.Name, Metaclass: true}, c.ClassMethods),
			Properties:      convert(c.Properties, propertyDef),
			ClassProperties: convert(c.ClassProperties, propertyDef),
			Protocols:       c.Protocols,
		})
	}
	return nil
}

// withoutLoad drops a +load that no non-lazy list asks for here: an image has
// no way to hold one that is not called.
func withoutLoad(selectors []string) []string {
	return slices.DeleteFunc(slices.Clone(selectors), func(selector string) bool { return selector == "load" })
}

func protocolDef(p metadata.Protocol) objc.ProtocolDef {
	selector := func(name string) objc.Selector { return objc.NewSel(name) }
	return objc.ProtocolDef{
		Name:            p.Name,
		Protocols:       p.Protocols,
		Required:        convert(p.Methods, selector),
		Optional:        convert(p.Optional, selector),
		RequiredClass:   convert(p.ClassMethods, selector),
		OptionalClass:   convert(p.OptionalClass, selector),
		Properties:      convert(p.Properties, propertyDef),
		ClassProperties: convert(p.ClassProperties, propertyDef),
	}
}

func propertyDef(p metadata.Property) objc.PropertyDef {
	return objc.PropertyDef{Name: p.Name, Attributes: p.Attributes}
}

func convert[From, To any](list []From, f func(From) To) []To {
	converted := slices.Grow([]To(nil), len(list))
	for _, item := range list {
		converted = append(converted, f(item))
	}
	return converted
}
