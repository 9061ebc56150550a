// Lesson 2: a category overrides, but does not replace. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("02-override") }
