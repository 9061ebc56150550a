// Lesson 1: classes, metaclasses and the root's loop. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("01-metaclasses") }
