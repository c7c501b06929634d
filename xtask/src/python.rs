//! The checks that are written in Python, or check it.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::served::Served;
use crate::shell::{self, root};
use crate::tools::{self, Skipped};

const RUFF: &str = "0.17.8";
const SCHEMATHESIS: &str = "4.32.5";
const API_CHECKS: &str = "not_a_server_error,status_code_conformance,content_type_conformance,\
    response_schema_conformance";

pub(crate) fn lint(skipped: &mut Skipped) -> Result<()> {
    let loss = "the lint of Python: install Python 3 with venv";
    let Some(ruff) = skipped.unless(tools::python_tool("ruff", RUFF), loss)? else { return Ok(()) };
    let rules = ["check", "--no-cache", "--extend-select", "ANN,B,I,UP"];
    shell::run(Command::new(ruff).args(rules).current_dir(root()))
}

/// Sends requests made up from the OpenAPI description to a server on each database.
pub(crate) fn fuzz_api(
    binary: &Path,
    postgres: Option<&Path>,
    skipped: &mut Skipped,
) -> Result<()> {
    let tool = tools::python_tool("schemathesis", SCHEMATHESIS);
    let loss = "schemathesis on the API: install Python 3 with venv";
    let Some(tool) = skipped.unless(tool, loss)? else { return Ok(()) };
    let folder = tempfile::tempdir()?;
    let cluster = postgres.map(testdb::Cluster::create);
    let file = folder.path().join("pound.db").into_os_string();
    let url = cluster.as_ref().map(|cluster| cluster.database("pound").into());
    for database in [file].into_iter().chain(url) {
        let server = Served::pound(binary, database)?;
        let mut run = Command::new(&tool);
        run.arg("run").arg(format!("http://{}/openapi.json", server.address));
        run.args(["--checks", API_CHECKS, "--seed", "1", "--max-examples", "30"]);
        run.args(["--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"]);
        shell::run(run.env("NO_PROXY", "127.0.0.1").current_dir(folder.path()))?;
    }
    Ok(())
}
