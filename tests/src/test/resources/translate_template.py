"""Prints template.yaml as SAM translates it, less what moto cannot create: aliases, versions and the dashboard."""

import json
import os
import re
import sys
from pathlib import Path

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

# The translator needs a Region, though it calls no service.
os.environ["AWS_DEFAULT_REGION"] = "us-east-1"

template = yaml_parse(Path(sys.argv[1]).read_text())
template["Transform"] = "AWS::Serverless-2016-10-31"
function = template["Globals"]["Function"]
function["CodeUri"] = "s3://code/function.zip"
del function["AutoPublishAlias"]
for resource in template["Resources"].values():
    for key in ("AutoPublishAliasAllProperties", "VersionDeletionPolicy"):
        resource.get("Properties", {}).pop(key, None)

plain = Translator({}, Parser()).translate(template, {})
resources = plain["Resources"]
# An alias is named by its ARN, and moto finds a mapping only by the name that it was made with.
for resource in resources.values():
    if resource["Type"] == "AWS::Lambda::EventSourceMapping":
        mapping = resource["Properties"]
        mapping["FunctionName"] = {"Fn::GetAtt": [mapping["FunctionName"]["Ref"], "Arn"]}
plain["Resources"] = {name: it for name, it in resources.items() if it["Type"] != "AWS::CloudWatch::Dashboard"}
print(re.sub(r"\.Arn}:live", ".Arn}", json.dumps(plain)))
