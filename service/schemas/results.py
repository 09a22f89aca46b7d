"""The result of a fit."""

from typing import Any

from marshmallow import Schema, fields

from worker.model.catalog import METHODS


def described(text: str, **more: Any) -> dict[str, Any]:
    return {"metadata": {"description": text}, **more}


def label(**more: Any) -> fields.Raw:
    return fields.Raw(metadata={"type": ["string", "integer"]}, **more)


def numbers(text: str, **more: Any) -> fields.List:
    return fields.List(fields.Float(allow_none=True), **described(text, **more))


def matrix(text: str, **more: Any) -> fields.List:
    return fields.List(fields.List(fields.Float()), **described(text, **more))


class ResultWarning(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    items = fields.List(label(), required=True)


class PathPoint(Schema):
    lambda_ = fields.Float(data_key="lambda", required=True)
    violation_rate = fields.Float(**described("On the rows that were fitted.", required=True))
    held_out_violation_rate = fields.Float(required=True)
    rank = fields.Float(**described("The mean over the folds.", required=True))


class Candidate(Schema):
    kernel = fields.String(required=True)
    dimensions = fields.Integer(required=True)
    lambda_ = fields.Float(data_key="lambda", required=True)
    held_out_violation_rate = fields.Float(required=True)
    held_out_log_loss = fields.Float(**described("The lowest at any lambda.", required=True))


class ShepardPlot(Schema):
    dissimilarities = numbers("Ascending.", required=True)
    distances = numbers("In the map.", required=True)
    disparities = numbers("The fitted transform of the dissimilarities.", required=True)


class FeatureMap(Schema):
    weights = matrix(
        "A row per feature: coordinates = features·weights + intercept.", required=True
    )
    intercept = numbers("One per axis.", required=True)


class Sent(Schema):
    form = fields.String(required=True)
    count = fields.Integer(required=True)
    text = fields.String(required=True)


class Step(Schema):
    code = fields.String(required=True)
    text = fields.String(required=True)


class SetAside(Schema):
    what = fields.String(required=True)
    reason = fields.String(required=True)
    count = fields.Integer(required=True)
    names = fields.List(label(), required=True)


class DataOutline(Schema):
    form = fields.String(
        required=True, metadata={"enum": ["comparisons", "dissimilarities", "table"]}
    )
    rows = fields.Integer(**described("Comparisons, dissimilarities or table rows.", required=True))
    subjects = fields.Integer(required=True)
    sent = fields.Nested(Sent, allow_none=True)
    columns = fields.List(fields.String())
    steps = fields.List(fields.Nested(Step))
    set_aside = fields.List(fields.Nested(SetAside))
    distance = fields.String()
    transform = fields.List(fields.String())


class FitResult(Schema):
    """A map and the evidence for it. Fields that are not required belong to some methods only."""

    method = fields.String(required=True, metadata={"enum": list(METHODS)})
    options = fields.Dict(**described("With every default and chosen value.", required=True))
    data = fields.Nested(DataOutline, **described("What was fitted.", required=True))
    labels = fields.List(label(), required=True)
    coordinates = matrix("A row per label.", required=True)
    violation_rate = fields.Float(
        **described("Of these coordinates; null if all is tied.", required=True, allow_none=True)
    )
    violation_rate_standard_error = fields.Float(**described("Where the rate is from a sample."))
    rank = fields.Integer(required=True)
    variance_explained = numbers("Share per axis.", required=True)
    item_misfit = numbers("Per item, its violation rate or its share of the stress.", required=True)
    converged = fields.Boolean(**described("The optimiser met its tolerance.", required=True))
    iterations = fields.Integer(required=True)
    seconds = fields.Float(required=True)
    warnings = fields.List(fields.Nested(ResultWarning), required=True)

    lambda_ = fields.Float(data_key="lambda", **described("The penalty."))
    lambda_max = fields.Float(**described("gnmds: the penalty from which the map is a point."))
    objective = fields.Float(
        **described("The penalised loss; for gnmds, Σ slack + λ·trace K of the convex solution.")
    )
    gap = fields.Float(
        **described("gnmds: the proven relative distance from the optimum.", allow_none=True)
    )
    held_out_violation_rate = fields.Float(**described("Cross-validated; a tie counts half."))
    lambda_path = fields.List(fields.Nested(PathPoint), **described("gnmds: the penalties tried."))
    candidates = fields.List(fields.Nested(Candidate), **described("The models compared."))

    stress = fields.Float(**described("Kruskal's stress-1 of these coordinates."))
    held_out_stress = fields.Float(**described("On dissimilarities that were not fitted."))
    starts_agreeing = fields.Integer(**described("Starts that reached the best stress."))
    shepard = fields.Nested(ShepardPlot)
    centrality = fields.Float(**described("Tversky and Hutchinson's; trees give high values."))
    reciprocity = fields.Float(**described("Tversky and Hutchinson's; trees give high values."))
    shift = fields.Float(**described("Added to the squared distances, to make them Euclidean."))
    additive_constant = fields.Float(**described("Cailliez's, added to the distances."))
    log_likelihood = fields.Float(**described("probabilistic: of the judgements."))
    eigenvalues = numbers("Descending.")
    subjects = fields.List(label())
    subject_weights = matrix("Per subject, the weight of each squared axis.")
    subject_fit = numbers("Per subject, stress or violation rate on their own map.")
    variances = fields.List(fields.Raw(), **described("probabilistic: per item."))
    feature_map = fields.Nested(FeatureMap)
