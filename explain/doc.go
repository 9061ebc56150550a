// Package explain shows what a runtime does, as text, as graphs and as a page
// that steps through a run. It realizes no class, fills no cache and runs none
// of the program's code.
//
// [Record] starts a [Recording], which gives a [Timeline], a [LoadOrder] and the
// page. [Why], [Conflicts] and [Classes] report on a runtime as it is now.
// [ClassGraph], [StorageGraph] and [AssociationGraph] each give a [Graph], for
// Graphviz or Mermaid.
//
// # Reports
//
// A report is plain data, which a caller may filter. Its String method gives
// lines for a terminal, and encoding/json gives the same facts, with no null for
// a list. Every name in a report has been through [Escape], so both are safe to
// print. A nil runtime or class gives an empty report.
package explain
