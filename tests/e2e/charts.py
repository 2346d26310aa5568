"""Writes Helm charts, as folders and as archives."""

import io
import tarfile


def chart(template="", values="", name="shop", folder="chart", more=""):
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{more}",
        f"{folder}/values.yaml": values,
        f"{folder}/templates/a.yaml": template,
    }


def config_map(value, name="a"):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata:\n  a: {value}\n"


def packed(files, links=()):
    with io.BytesIO() as out:
        with tarfile.open(fileobj=out, mode="w:gz", compresslevel=1) as archive:
            for name, content in files.items():
                data = content if isinstance(content, bytes) else content.encode()
                entry = tarfile.TarInfo(name)
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
            for name, target in links:
                entry = tarfile.TarInfo(name)
                entry.type, entry.linkname = tarfile.SYMTYPE, str(target)
                archive.addfile(entry)
        return out.getvalue()
