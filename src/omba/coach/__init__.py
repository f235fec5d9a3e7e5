"""Reviews, hints, puzzles and the lesson. Every judgement comes from `engine.analyse`, so they all agree."""
