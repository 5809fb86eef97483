"""Bulk downloads, named as each LMS names them."""

import io
import zipfile


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def canvas(name, user, attachment, file, late=False):
    return f"{name}_{'LATE_' * late}{user}_{attachment}_{file}"


def moodle(name, participant, file):
    return f"{name}_{participant}_assignsubmission_file/{file}"


def blackboard(title, username, when, file):
    return f"{title}_{username}_attempt_{when:%Y-%m-%d-%H-%M-%S}_{file}"


def brightspace(user, name, when, file):
    clock = f"{when.hour % 12 or 12}{when:%M} {'AM' if when.hour < 12 else 'PM'}"
    return f"{user}-88001 - {name} - {when:%b} {when.day}, {when.year} {clock}/{file}"
