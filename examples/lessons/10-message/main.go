// Lesson 10: the path of a message: cache, lists, super, resolver, forwarding.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

var (
	eat        = objc.NewSel0[string]("eat")
	speak      = objc.NewSel0[string]("speak")
	sit        = objc.NewSel0[string]("sit")
	pay        = objc.NewSel0[string]("pay")
	superSpeak = speak.Super("Dog")
)

func resolve(dog *objc.Class, sel objc.Sel) bool {
	return sel == sit.Sel() && dog.AddMethods(lesson.Returns(sit, "learned just now")) == nil
}

func forwardingTarget(dog *objc.Object, sel objc.Sel) *objc.Object {
	if sel == pay.Sel() {
		return objc.New[objc.Object](dog.Class().Runtime().Class("Owner"))
	}
	return nil
}

var app = &objc.Image{Name: "app", Classes: []objc.ClassDef{
	{Name: "Animal", Methods: []objc.MethodDef{
		lesson.Returns(eat, "munch"),
		speak.Impl(func(self *objc.Object) string { return "Animal's noise, made by a " + self.Class().Name() }),
	}},
	{Name: "Owner", Methods: []objc.MethodDef{lesson.Returns(pay, "the owner pays")}},
	{
		Name: "Dog", Super: "Animal",
		ClassMethods: []objc.MethodDef{objc.SelResolveInstanceMethod.Impl(resolve)},
		Methods: []objc.MethodDef{
			speak.Impl(func(dog *objc.Object) string { return "woof, and then " + superSpeak.Send(dog) }),
			objc.SelForwardingTarget.Impl(forwardingTarget),
		},
	},
}}

func main() { lesson.Run("Lesson 10: the path of a message", teach) }

func teach(l *lesson.Lesson) {
	l.Load(app)
	dog := l.New("Dog")
	slowPath := []objc.EventKind{objc.EventResolve, objc.EventForwardTarget, objc.EventForwardInvocation, objc.EventUnrecognized}

	l.Predict("Dog inherits eat from Animal, and is sent it twice. How many searches are there, and whose cache is filled?")
	l.Show("[dog eat]: %s, %s", eat.Send(dog), eat.Send(dog))
	l.ShowEvents(objc.EventCacheFill)

	l.Predict("Dog's speak sends speak to super. Where does that second search start, and who is self?")
	l.Show("[dog speak]: %s", speak.Send(dog))

	l.Predict("No list has sit, but Dog's resolver adds it. If it is sent twice, how often is the resolver asked?")
	l.Show("[dog sit]: %s, %s", sit.Send(dog), sit.Send(dog))
	l.ShowEvents(slowPath...)

	l.Predict("Dog forwards pay to its owner. If it is sent twice, which steps are repeated?")
	l.Show("[dog pay]: %s, %s", pay.Send(dog), pay.Send(dog))
	l.ShowEvents(slowPath...)

	l.Predict("Nobody knows fly. Who is asked before the send fails?")
	_, err := objc.Perform(dog, "fly")
	l.ShowEvents(slowPath...)
	l.Show("%v", err)

	l.Conclude("A send tries the cache, the lists of each class upwards, the resolver, a forwarding target and an invocation, in that order.")
}
