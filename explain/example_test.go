package explain_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
)

var (
	greet = objc.NewSel0[string]("greet")
	hello = []objc.MethodDef{greet.Impl(func(*objc.Object) string { return "hello" })}
)

var app = &objc.Image{
	Name: "app",
	Classes: []objc.ClassDef{
		{Name: "Person", Methods: hello, Load: func(*objc.Class) {}},
		{Name: "Student", Super: "Person"},
	},
	Categories: []objc.CategoryDef{{Class: "Person", Name: "Loud", Methods: hello, Load: func(*objc.Class) {}}},
}

func loaded(images ...*objc.Image) *objc.Runtime {
	rt := objc.NewRuntime()
	if err := rt.Load(images...); err != nil {
		log.Fatal(err)
	}
	return rt
}

func ExampleRecord() {
	rt := objc.NewRuntime()
	recording := explain.Record(rt)
	if err := rt.Load(app); err != nil {
		log.Fatal(err)
	}
	recording.Stop()
	fmt.Print(recording.Timeline(explain.TopicReplaced, explain.TopicLoad))
	fmt.Print(recording.LoadOrder())
	// Output:
	// REPLACED: -[Person greet] of Person(Loud) hides that of Person, which stays in its list.
	// LOAD: +[Person load] joins the class queue.
	// LOAD: +[Person(Loud) load] joins the category queue.
	// LOAD: +[Person load] is called directly, with no lookup.
	// LOAD: +[Person(Loud) load] is called directly, with no lookup.
	// +[Person load] in app
	// +[Person(Loud) load] in app
}

func ExampleRecording_WritePage() {
	rt := loaded(app)
	recording := explain.Record(rt)
	recording.Note("A student is made, and greets.")
	fmt.Println(greet.Send(objc.New[objc.Object](rt.Class("Student"))))

	dir, err := os.MkdirTemp("", "explain")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	file, err := os.Create(filepath.Join(dir, "run.html"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recording.WritePage(file, "The first message"), file.Close())
	// Output:
	// hello
	// <nil> <nil>
}

func ExampleWhy() {
	rt := loaded(app)
	fmt.Print(explain.Why(rt.Class("Student"), "greet"))
	// Output:
	// -[Student greet] runs the method of Person(Loud) in app
	//   search class Student
	//     no methods
	//   search class Person
	//     Person(Loud) in app, 1 method: found at [0]
	//   hides the method of Person in app
}

func ExampleConflicts() {
	plugin := &objc.Image{
		Name:       "plugin",
		Classes:    []objc.ClassDef{{Name: "Person", AllowDuplicate: true}},
		Categories: []objc.CategoryDef{{Class: "Student", Name: "Shy", Methods: hello}},
	}
	fmt.Print(explain.Conflicts(loaded(app, plugin)))
	// Output:
	// -[Person greet]: Person(Loud) in app hides Person in app
	// class Person: the one in app hides the one in plugin
	//
	// Categories that hide an inherited method:
	//   -[Student greet]: Student(Shy) in plugin hides Person(Loud) in app
}

// A report is plain data, so a caller can drop what it has accepted.
func ExampleConflicts_filtered() {
	rt := loaded(app)
	report := explain.Conflicts(rt)
	report.Clashes = slices.DeleteFunc(report.Clashes, func(c explain.Conflict) bool {
		return c.Method == "-[Person greet]"
	})
	if err := json.NewEncoder(os.Stdout).Encode(report); err != nil {
		log.Fatal(err)
	}
	// Output: {"clashes":[],"duplicates":[],"shadows":[]}
}

func ExampleClasses() {
	listing := slices.DeleteFunc(explain.Classes(loaded(app), true), func(c explain.Class) bool { return c.Image != "app" })
	fmt.Print(listing)
	// Output:
	// Person : NSObject in app
	//   +load
	//   -greet
	//   Person(Loud) in app
	//     +load
	//     -greet
	// Student : Person in app
}

func ExampleClassGraph() {
	fmt.Print(explain.ClassGraph(objc.NewRuntime().Class("NSObject")).Mermaid())
	// Output:
	// flowchart LR
	//   classDef shaded fill:#e8eefc,color:#000
	//   n0("NSObject<br>in libobjc")
	//   n1("NSObject (meta)"):::shaded
	//   n0 -.->|"isa"| n1
	//   n1 -.->|"isa"| n1
	//   n1 -->|"superclass"| n0
}

func ExampleStorageGraph() {
	fmt.Print(explain.StorageGraph(loaded(app).Class("Person")).Graphviz())
	// Output:
	// digraph {
	//   rankdir=LR
	//   node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica]
	//   edge [fontname=Helvetica, fontsize=10]
	//   n0 [label="Person"]
	//   n1 [label="ro\nwhat was compiled"]
	//   n2 [label="Person in app\ngreet", fillcolor="#e8eefc"]
	//   n3 [label="rw\nmade at realization"]
	//   n4 [label="rwe\nlists that can grow"]
	//   n5 [label="Person(Loud) in app\ngreet", fillcolor="#e8eefc"]
	//   n1 -> n2 [label="methods"]
	//   n0 -> n3 [label="data"]
	//   n3 -> n1 [label="ro"]
	//   n3 -> n4 [label="ext"]
	//   n4 -> n5 [label="methods[0]"]
	//   n4 -> n2 [label="methods[1]"]
	// }
}

func ExampleAssociationGraph() {
	rt := loaded(app)
	objc.NewKey[string]("nickname", objc.CopyAtomic).Set(rt.Class("Person"), "Al")
	for _, node := range explain.AssociationGraph(rt).Nodes {
		fmt.Println(node.Lines)
	}
	// Output:
	// [association table 1 owner]
	// [table of class Person 1 key in 4 buckets]
	// ["Al" copy]
}
