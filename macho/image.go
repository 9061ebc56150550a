package macho

import (
	"fmt"
	"runtime"
	"slices"
	"sync"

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
	if len(selectors) == 0 {
		return nil
	}
	shared := new(owner) // so that a closure holds a pointer and not a copy
	return convert(selectors, func(name string) objc.MethodDef {
		sel := objc.NewSel(name)
		return sel.Impl(func(*objc.Object, ...any) (any, error) {
			m := *shared
			m.Selector = sel.Name()
			return m, nil
		})
	})
}

// nowhere is the supplier of a missing class. It is never loaded.
var nowhere = &objc.Image{Name: "(missing)"}

func (l *linker) fillImage(p *piece) error {
	image := p.image
	image.Protocols, p.Protocols = convert(p.Protocols, protocolDef), nil // a unit's first piece takes them
	image.Classes = convertInParallel(p.classes, func(c *class) objc.ClassDef { return classDef(image.Name, c) })
	image.Categories = convertInParallel(p.categories, func(c *category) objc.CategoryDef { return categoryDef(image.Name, c) })

	suppliers := map[string]*objc.Image{}
	for t := range p.targets {
		supplier := l.Placeholders
		switch {
		case t.name == "":
			continue
		case t.missing:
			supplier = nowhere
		case t.class != nil:
			supplier = t.class.image
		}
		if known := suppliers[t.name]; known != nil && known != supplier {
			return fmt.Errorf("unsupported: it uses the class %s of both %s and %s", t.name, known.Name, supplier.Name)
		}
		suppliers[t.name] = supplier
	}
	l.fillBinds(p, suppliers)
	return nil
}

// targets yields the classes that the piece builds on.
func (p *piece) targets(yield func(target) bool) {
	for _, c := range p.classes {
		if !yield(c.super) {
			return
		}
	}
	for _, c := range p.categories {
		if !yield(c.extended) {
			return
		}
	}
}

func (l *linker) fillBinds(p *piece, suppliers map[string]*objc.Image) {
	bind := func(name string, supplier *objc.Image) {
		if p.image.Binds == nil {
			p.image.Binds = map[string]*objc.Image{}
		}
		p.image.Binds[name] = supplier
	}
	for name, supplier := range suppliers {
		if supplier != p.image && supplier != l.Placeholders {
			bind(name, supplier)
		}
	}
	// A placeholder loads first and so holds its name, unless the image has its own.
	for _, c := range p.classes {
		if l.placed[c.name] && suppliers[c.name] == l.Placeholders {
			bind(c.name, l.Placeholders)
		}
	}
}

func classDef(image string, c *class) objc.ClassDef {
	classMethods := c.ClassMethods
	if !c.nonLazy {
		classMethods = withoutLoad(classMethods)
	}
	return objc.ClassDef{
		Name:               c.name,
		Super:              c.super.name,
		Root:               c.Root,
		Methods:            standIns(Method{Image: image, Class: c.name}, c.Methods),
		ClassMethods:       standIns(Method{Image: image, Class: c.name, Metaclass: true}, classMethods),
		Properties:         convert(c.Properties, propertyDef),
		ClassProperties:    convert(c.ClassProperties, propertyDef),
		Protocols:          c.Protocols,
		NonLazy:            c.nonLazy,
		ForbidAssociations: c.ForbidAssociations,
		Weak:               c.super.missing,
		AllowDuplicate:     true,
	}
}

func categoryDef(image string, c *category) objc.CategoryDef {
	class, classMethods := c.extended.name, c.ClassMethods
	if !c.nonLazy {
		classMethods = withoutLoad(classMethods)
	}
	return objc.CategoryDef{
		Class:           class,
		Name:            c.Name,
		Methods:         standIns(Method{Image: image, Class: class, Category: c.Name}, c.Methods),
		ClassMethods:    standIns(Method{Image: image, Class: class, Category: c.Name, Metaclass: true}, classMethods),
		Properties:      convert(c.Properties, propertyDef),
		ClassProperties: convert(c.ClassProperties, propertyDef),
		Protocols:       c.Protocols,
		Weak:            c.extended.missing,
	}
}

// withoutLoad drops a +load that no non-lazy list asks for here: an image has
// no way to hold one that is not called.
func withoutLoad(selectors []string) []string {
	if !slices.Contains(selectors, "load") {
		return selectors
	}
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

// convertInParallel is convert for a long list and a function that shares nothing.
func convertInParallel[From, To any](list []From, f func(From) To) []To {
	const shortestPart = 500
	if len(list) < 2*shortestPart {
		return convert(list, f)
	}
	converted, size := make([]To, len(list)), max(shortestPart, len(list)/runtime.GOMAXPROCS(0)+1)
	var parts sync.WaitGroup
	for start := 0; start < len(list); start += size {
		parts.Go(func() {
			for i := start; i < min(start+size, len(list)); i++ {
				converted[i] = f(list[i])
			}
		})
	}
	parts.Wait()
	return converted
}
