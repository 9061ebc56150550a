package main

import (
	"fmt"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

func plugin(name string, load func(session *objc.Class), methods ...objc.MethodDef) *objc.Image {
	return &objc.Image{Name: name, Categories: []objc.CategoryDef{{Class: "Session", Name: name, Load: load, Methods: methods}}}
}

// Notes adds a command, and keeps its state in an association.
var (
	notes       = objc.NewKey[*[]string]("notes", objc.RetainNonatomic)
	notesPlugin = plugin("Notes", func(*objc.Class) { fmt.Println("notes is ready") },
		command("note").Impl(func(s *Session, text string) string {
			all, _ := notes.GetOrSet(s, new([]string))
			*all = append(*all, text)
			return "noted: " + strings.Join(*all, "; ")
		}))
)

// Pirate and Polite wrap one command. Each finds what it hides when it is called,
// so they can come and go in any order.
var (
	piratePlugin = plugin("Pirate", nil, hello.Impl(func(s *Session, next objc.Sel1[string, string], text string) string {
		return next.Send(s, text) + ", arr"
	}))
	politePlugin = plugin("Polite", nil, hello.Impl(func(s *Session, next objc.Sel1[string, string], text string) string {
		return next.Send(s, text) + ", dear"
	}))
)

// Loud swizzles a command in its +load, and Quoted hooks it. Neither has to clean
// up: Unload undoes what a +load did.
var (
	loudPlugin = plugin("Loud", func(session *objc.Class) {
		method := session.Method(bye.Name())
		original := method.IMP()
		_, err := method.SetImplementation(bye.Impl(func(s *Session, text string) string {
			return strings.ToUpper(bye.Call(original, s, text))
		}))
		check(err)
	})
	quotedPlugin = plugin("Quoted", func(session *objc.Class) {
		_, err := hook.Around1(session, bye, func(s *Session, next objc.Sel1[string, string], text string) string {
			return "'" + next.Send(s, text) + "'"
		})
		check(err)
	})
)
