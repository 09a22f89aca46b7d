from jsonschema import Draft202012Validator


def validate(document, schema):
    """`jsonschema.validate` checks the schema itself each time, which takes far longer."""
    Draft202012Validator(schema).validate(document)
