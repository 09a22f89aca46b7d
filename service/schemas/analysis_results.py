"""The results of the analyses."""

from marshmallow import Schema, fields

from service.schemas.results import (
    FitResult,
    PathPoint,
    ResultWarning,
    described,
    label,
    matrix,
    numbers,
)


def _figure(text: str) -> fields.Float:
    return fields.Float(**described(text, required=True, allow_none=True))


class Map(Schema):
    labels = fields.List(label(), required=True)
    coordinates = matrix("A row per label.", required=True)


class AnalysisResult(Schema):
    analysis = fields.String(required=True)
    options = fields.Dict(**described("With every default filled in.", required=True))
    seconds = fields.Float(required=True)
    warnings = fields.List(fields.Nested(ResultWarning), required=True)


class SubjectScore(Schema):
    subject = label(required=True)
    violation_rate = _figure("On this subject's rows.")
    stress = _figure("Null for comparisons.")


class ScoreResult(AnalysisResult):
    violation_rate = _figure("As in a fit's result.")
    stress = _figure("Stress-1; null for comparisons.")
    per_subject = fields.List(fields.Nested(SubjectScore), required=True)


class ValidatedPoint(PathPoint):
    control_violation_rate = _figure("Held out, after flipping each answer by a coin.")


class Disagreement(Schema):
    rate = _figure("How often two subjects answer one question differently; null with no repeats.")
    pairs = _figure("The pairs of answers that the rate rests on.")


class CrossValidationResult(AnalysisResult):
    method = fields.String(required=True)
    lambda_path = fields.List(fields.Nested(ValidatedPoint), required=True)
    best_lambda = _figure("Where the held-out violation rate is lowest.")
    disagreement = fields.Nested(Disagreement, required=True)


class ScreePoint(Schema):
    dimensions = fields.Integer(required=True)
    fit = _figure("The measure on the data that were fitted.")
    held_out_fit = _figure("The measure on data that were not.")
    bic = _figure("Null where the data give no precision.")


class ScreeResult(AnalysisResult):
    method = fields.String(**described("What was fitted in each dimension.", required=True))
    measure = fields.String(required=True, metadata={"enum": ["stress", "violation_rate"]})
    held_out = fields.String(required=True, metadata={"enum": ["subjects", "pairs", "answers"]})
    scree = fields.List(fields.Nested(ScreePoint), required=True)
    suggested_dimensions = fields.Integer(
        **described("The fewest that predict held-out data as well as any.", required=True)
    )


class StabilityResult(AnalysisResult, Map):
    rms_distortion = _figure("How far the other items move when one is left out.")
    mean_distance = _figure("Between the items of the map.")
    ratio = _figure("rms_distortion / mean_distance.")
    item_distortion = numbers("Per item left out; null where it was not tried.", required=True)


class BootstrapResult(AnalysisResult, Map):
    resampled = fields.String(
        required=True, metadata={"enum": ["subjects", "trials", "answers", "columns"]}
    )
    replicates = fields.Integer(**described("How many were completed.", required=True))
    covariances = fields.List(
        fields.List(fields.List(fields.Float())),
        **described("Per item, Σ on the axes of `coordinates`.", required=True),
    )
    radius = _figure("An item at c has the 95% region (x − c)ᵀ Σ⁻¹ (x − c) ≤ radius².")
    plane_radius = _figure("The same for any two axes alone.")


class PermutationResult(AnalysisResult):
    measure = fields.String(required=True, metadata={"enum": ["stress", "violation_rate"]})
    fit_options = fields.Dict(**described("Of every fit, real or shuffled.", required=True))
    observed = _figure("Of the real data, searched exactly as the shuffled data are.")
    shuffled = numbers("Of each replicate, ascending.", required=True)
    shuffled_mean = _figure("The fit that structureless data of this size reach.")
    p_value = _figure("The share of all fits, the real one included, that are at least as good.")


class Group(Schema):
    name = fields.String(required=True)
    centroid = numbers("Of the group's items.", required=True)


class Property(Schema):
    name = fields.String(required=True)
    values = fields.List(
        fields.Raw(allow_none=True), **described("Per label; null if missing.", required=True)
    )
    direction = numbers("For numbers: the unit vector along which they grow fastest.")
    groups = fields.List(fields.Nested(Group), **described("For text."))
    r_squared = _figure("The share of variance that map and property have in common.")
    p_value = _figure("By permutation.")


class PropertiesResult(AnalysisResult, Map):
    properties = fields.List(fields.Nested(Property), required=True)


class AlignResult(AnalysisResult, Map):
    reference = fields.Nested(Map, **described("The map aligned to.", required=True))
    residuals = numbers("Per label, the distance to its namesake; null if none.", required=True)
    rms_residual = _figure("In the reference's units.")
    disparity = _figure("The share of the reference's sum of squares that is left over.")
    scale = _figure("The factor applied to this map.")


class PlaceResult(AnalysisResult, Map):
    reference = fields.Nested(Map, **described("The old items, unmoved.", required=True))


class ExtendResult(FitResult):
    analysis = fields.String(required=True)
    rows_when_chosen = fields.Integer(
        **described("The data's size when the open options were last chosen.", required=True)
    )


class SuggestResult(AnalysisResult):
    questions = fields.List(
        fields.List(label()), **described("[anchor, a, b], sides in random order.", required=True)
    )
