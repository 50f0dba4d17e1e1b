"""Views of a `Solution`, and the registry of those through which results show themselves."""

from gamesolve.results.display import register_views

register_views(
    {
        "gamesolve.views.counts": "counts_html",
        "gamesolve.views.headline": "headline",
        "gamesolve.views.json_form": "solution_dict",
        "gamesolve.views.lengths": "lengths_html",
        "gamesolve.views.notebook": "notebook_html",
        "gamesolve.views.playtest": "playtest_text playtest_html",
        "gamesolve.views.position_table": "positions_html",
        "gamesolve.views.scores": "scores_html",
        "gamesolve.views.simulation": "simulation_html",
        "gamesolve.views.sweep_table": "sweep_text sweep_html",
        "gamesolve.views.text": "solution_text",
        "gamesolve.views.visits": "visits_text visits_html",
        "gamesolve.views.working.answer": "working_text write_answer",
    }
)
