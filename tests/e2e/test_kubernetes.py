"""The Kubernetes facts that no built-in lint shows. Rendered values are those of Kustomize 5.8."""

import json

import pytest

WORKLOAD = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: cart}
spec:
  selector: {matchLabels: {app: cart}}
  template:
    metadata: {labels: {app: cart}}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 1000}
      containers:
        - name: main
          image: shop/cart:1@sha256:aa
          args: [serve, --port, $(PORT)]
          securityContext: {runAsUser: 2000}
          envFrom: [{prefix: APP_, configMapRef: {name: settings}}]
          env:
            - {name: A, value: a}
            - {name: B, valueFrom: {configMapKeyRef: {name: settings, key: LEVEL}}}
          readinessProbe: {httpGet: {port: http, path: /ready}}
"""
BASE = {
    "base/kustomization.yaml": "resources: [cart.yaml]\n"
    "configMapGenerator: [{name: settings, literals: ['LEVEL=\"info\"']}]\n",
    "base/cart.yaml": WORKLOAD,
}


def overlay(project, text):
    return project.commit({**BASE, "prod/kustomization.yaml": f"resources: [../base]\n{text}\n"})


def values(project, selection):
    return [tuple(row.values()) for row in project.rows(f"{{ Repo {{ {selection} }} }}")]


def of_container(project, selection):
    return values(project, f"kubernetes_workload {{ pod {{ container {{ {selection} }} }} }}")


def test_a_container_joins_its_own_fields_with_the_pods(project):
    fields = "arguments @output run_as_non_root @output run_as_user @output"
    assert of_container(overlay(project, ""), f"{fields} probe {{ kind @output port {{ name @output }} }}") == [
        (["serve", "--port", "$(PORT)"], True, 2000, "readiness", "http")
    ]


def test_variables_keep_the_file_that_decided_them(project):
    overlay(
        project,
        """\
namePrefix: prod-
configMapGenerator: [{name: settings, behavior: merge, literals: [REGION=eu]}]
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart}
      spec: {template: {spec: {containers: [{name: main, env: [{name: C, value: c}]}]}}}""",
    )
    assert of_container(project, "variable { name @output value @output file @output line @output }") == [
        ("APP_LEVEL", "info", "base/kustomization.yaml", 2),
        ("APP_REGION", "eu", "prod/kustomization.yaml", 3),
        ("C", "c", "prod/kustomization.yaml", 9),
        ("A", "a", "base/cart.yaml", 17),
        ("B", "info", "base/cart.yaml", 18),
    ]


@pytest.mark.parametrize(
    ("change", "image"),
    [
        ("newName: eu/cart", "eu/cart:1@sha256:aa"),
        ("newTag: '2'", "shop/cart:2"),
        ("digest: 'sha256:bb'", "shop/cart@sha256:bb"),
        ("newTag: '2', digest: 'sha256:bb'", "shop/cart:2@sha256:bb"),
    ],
)
def test_images(project, change, image):
    overlay(project, f"images: [{{name: shop/cart, {change}}}]")
    assert of_container(project, "image @output image_field { line @output }") == [(image, 12)]


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("op: add, path: ARGS/-, value: x", ["serve", "--port", "$(PORT)", "x"]),
        ("op: add, path: ARGS/0, value: x", ["x", "serve", "--port", "$(PORT)"]),
        ("op: replace, path: ARGS/2, value: x", ["serve", "--port", "x"]),
        ("op: remove, path: ARGS/0", ["--port", "$(PORT)"]),
        ("op: move, from: ARGS/0, path: ARGS/2", ["--port", "$(PORT)", "serve"]),
        ("op: copy, from: ARGS/0, path: ARGS/-", ["serve", "--port", "$(PORT)", "serve"]),
    ],
)
def test_json_patches(project, operation, arguments):
    patch = operation.replace("ARGS", "/spec/template/spec/containers/0/args")
    overlay(project, f"patches: [{{target: {{kind: Deployment}}, patch: '- {{{patch}}}'}}]")
    assert of_container(project, "arguments @output") == [(arguments,)]


def test_a_json_patch_may_add_to_annotations_that_are_not_written(project):
    patch = "- {op: add, path: /metadata/annotations/a~1b, value: c}"
    overlay(project, f"patches: [{{target: {{kind: Deployment}}, patch: '{patch}'}}]")
    assert values(project, "kubernetes_workload { annotation { key @output value @output } }") == [("a/b", "c")]


def test_replacements(project):
    overlay(
        project,
        """\
replacements:
  - source: {kind: ConfigMap, name: settings, fieldPath: data.LEVEL}
    targets:
      - select: {kind: Deployment}
        fieldPaths:
          - spec.template.spec.containers.[name=main].env.[name=A].value
          - spec.template.spec.containers.*.env.[name=NEW].value
        options: {create: true}
      - select: {kind: Deployment}
        fieldPaths: [spec.template.spec.containers.0.image]
        options: {delimiter: /, index: 0}
      - select: {kind: Deployment}
        reject: [{name: cart}]""",
    )
    fields = "image @output pod { workload { name @output } } variable @fold { names: name @output value @output }"
    assert of_container(project, fields) == [
        ("info/cart:1@sha256:aa", "cart", ["APP_LEVEL", "A", "B", "NEW"], ["info"] * 4)
    ]


def test_names_namespace_and_replicas(project):
    overlay(project, "namespace: shop\nnameSuffix: -eu\nreplicas: [{name: cart, count: 3}]")
    fields = "name @output original_name @output namespace @output replicas @output"
    assert values(project, f"kubernetes_workload {{ {fields} reference @fold {{ named: name @output }} }}") == [
        ("cart-eu", "cart", "shop", 3, ["settings-eu", "settings-eu"])
    ]


def test_templates_are_counted_and_broken_input_is_named(project):
    project.commit(
        {
            "jinja/cart.yaml.j2": "{% if on %}\n" + WORKLOAD,
            "k8s/broken.yaml": WORKLOAD + "spec: [\n",
            "settings/broken.yaml": "not: [kubernetes\n",
            "loop/kustomization.yaml": "resources: [.]\n",
        }
    )
    done = project.run("check", "--select", "k8s/*")
    output = done.stdout + done.stderr
    assert "1 Kubernetes template" in output
    assert "k8s/broken.yaml" in output
    assert "`.` is not followed" in output
    assert "cart.yaml" not in output
    assert "settings/broken.yaml" not in output


def manifest(kind, name, rest="", api="v1"):
    return f"---\napiVersion: {api}\nkind: {kind}\nmetadata: {{name: {name}}}\n{rest}\n"


def texts_at(project, kind, path):
    selection = f'kubernetes_object(kind: "{kind}") {{ node {{ at(path: "{path}") {{ text @output }} }} }}'
    return [text for (text,) in values(project, selection)]


def test_subjects_and_webhooks_follow_what_they_name(project):
    subjects = "subjects: [{name: robot}, {name: robot, namespace: other}, {name: default}]"
    webhooks = "webhooks: [{clientConfig: {service: {name: hook, namespace: default}}}]"
    project.write(
        {
            "kustomization.yaml": "resources: [all.yaml]\nnamespace: shop\nnamePrefix: p-\n",
            "all.yaml": manifest("ServiceAccount", "robot")
            + manifest("Service", "hook")
            + manifest("RoleBinding", "robot", subjects, "rbac.authorization.k8s.io/v1")
            + manifest("MutatingWebhookConfiguration", "hook", webhooks, "admissionregistration.k8s.io/v1"),
        }
    )
    assert texts_at(project, "RoleBinding", "subjects.*.*") == ["p-robot", "shop", "robot", "other", "default", "shop"]
    assert texts_at(project, "MutatingWebhookConfiguration", "**.service.*") == ["p-hook", "shop"]


def test_each_copy_of_a_base_names_its_own_objects(project):
    copies = {f"{name}/kustomization.yaml": f"resources: [../base]\nnamePrefix: {name}-\n" for name in "ab"}
    project.write({**BASE, **copies, "kustomization.yaml": "resources: [a, b]\nnamePrefix: z-\n"})
    assert texts_at(project, "Deployment", "**.configMapRef.name") == ["z-a-settings", "z-b-settings"]


ROLLOUT = manifest("Rollout", "cart", "spec: {config: settings, picture: shop/cart}", "argoproj.io/v1alpha1")


@pytest.mark.parametrize(
    ("section", "change", "path", "text"),
    [
        (
            "nameReference: [{kind: ConfigMap, fieldSpecs: [{path: spec/config}]}]",
            "nameSuffix: -b",
            "config",
            "settings-b",
        ),
        ("commonLabels: [{path: spec/tags, create: true}]", "commonLabels: {team: b}", "tags.team", "b"),
        ("namespace: [{kind: Rollout, path: spec/a\\/b/home, create: true}]", "namespace: b", "a/b.home", "b"),
        ("images: [{path: spec/picture}]", "images: [{name: shop/cart, newTag: b}]", "picture", "shop/cart:b"),
        ("replicas: [{path: spec/size, create: true}]", "replicas: [{name: cart, count: 2}]", "size", "2"),
        ("namePrefix: [{group: other.io, path: spec/config}]", "namePrefix: b-", "config", "settings"),
    ],
)
def test_configurations_teach_the_fields_of_a_custom_resource(project, section, change, path, text):
    kustomization = f"resources: [../base, rollout.yaml]\nconfigurations: [fields.yaml]\n{change}\n"
    project.write(
        {**BASE, "prod/kustomization.yaml": kustomization, "prod/rollout.yaml": ROLLOUT, "prod/fields.yaml": section}
    )
    assert texts_at(project, "Rollout", f"spec.{path}") == [text]


def test_vars_are_filled_in(project):
    source = "objref: {kind: ConfigMap, name: settings, apiVersion: v1}"
    overlay(project, f"vars: [{{name: PORT, {source}, fieldref: {{fieldpath: 'data[LEVEL]'}}}}]")
    assert of_container(project, "arguments @output") == [(["serve", "--port", "info"],)]


def test_a_label_transformer_is_carried_out(project):
    settings = manifest(
        "LabelTransformer", "team", "labels: {team: a}\nfieldSpecs: [{path: spec/selector/matchLabels}]", "builtin"
    )
    overlay(project.write({"prod/team.yaml": settings}), "transformers: [team.yaml]")
    assert values(project, "kubernetes_workload { selector { text @output } }") == [("app=cart,team=a",)]


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("transformers: [plugin.yaml]", None),
        ("patches: [{path: absent.yaml, target: {kind: Deployment}}]", "cart"),
    ],
)
def test_what_an_unread_step_may_change_is_unknown(project, change, name):
    overlay(project.write({"prod/plugin.yaml": manifest("Plugin", "any", api="example.com/v1")}), change)
    fields = "image @output arguments @output run_as_user @output probe @fold { kind @output }"
    assert of_container(project, f"{fields} pod {{ workload {{ name @output }} }}") == [(None, None, None, [], name)]
    assert texts_at(project, "Deployment", "kind") == []


@pytest.mark.parametrize(
    ("ports", "patch", "numbers"),
    [
        ("{port: 1}, {port: 2}", "{port: 2, name: b}, {port: 3}", [2, 3, 1]),
        ("{port: 1}, {port: 2, protocol: TCP}", "{port: 2, protocol: TCP, name: b}, {port: 3}", [3, 1, 2]),
        ("{port: 1}, {port: 2, protocol: TCP}", "{port: 2, name: b}", []),
        ("{port: 1}, {port: 1}", "{port: 2}", []),
    ],
)
def test_ports_merge_by_number_and_protocol(project, ports, patch, numbers):
    project.write(
        {
            "kustomization.yaml": "resources: [all.yaml]\npatches: [{path: patch.yaml}]\n",
            "all.yaml": manifest("Service", "cart", f"spec: {{ports: [{ports}]}}"),
            "patch.yaml": manifest("Service", "cart", f"spec: {{ports: [{patch}]}}"),
        }
    )
    assert [number for (number,) in values(project, "kubernetes_service { port { number @output } }")] == numbers


def test_an_image_volume_takes_an_entry_of_images(project):
    project.write(
        {
            "kustomization.yaml": "resources: [pod.yaml]\nimages: [{name: shop/model, newTag: '2'}]\n",
            "pod.yaml": manifest("Pod", "cart", "spec: {volumes: [{name: model, image: {reference: shop/model}}]}"),
        }
    )
    assert texts_at(project, "Pod", "**.reference") == ["shop/model:2"]
    assert project.report("check")["findings"] == []


def test_json_with_sorted_keys_is_read(project):
    config = {"apiVersion": "v1", "data": {"a": "x" * 500}, "kind": "ConfigMap", "metadata": {"name": "settings"}}
    project.write({"settings.json": json.dumps(config)})
    assert values(project, "kubernetes_object { name @output }") == [("settings",)]
