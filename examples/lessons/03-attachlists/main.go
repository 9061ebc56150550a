// Lesson 3: the three cases of attachLists. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("03-attachlists") }
