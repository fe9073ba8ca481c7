// The Python and package versions of SWE-bench's official images, for the versions that occur in Lite and Verified.
// They are taken from the `swebench` package, 4.1.0 (MIT licence, github.com/SWE-bench/SWE-bench). Left out are system
// packages, linters, and the tox that swarph does without. Conda's packages are given by their names on PyPI.
import type { PythonRecipe } from '@swarph/workspace';
import type { Instance } from './instance.ts';

/** The harness leaves many packages unpinned. The datasets' test ids were recorded at about this time. */
const AS_OF = '2024-08-01';

/** Lists are separated by spaces. */
type Row = [versions: string, python: string, packages: string, rest?: Partial<PythonRecipe>];

const ASTROPY = `attrs==23.1.0 exceptiongroup==1.1.3 execnet==2.0.2 hypothesis==6.82.6 iniconfig==2.0.0 numpy==1.25.2
  packaging==23.1 pluggy==1.3.0 psutil==5.9.5 pyerfa==2.0.0.3 pytest-arraydiff==0.5.0 pytest-astropy-header==0.2.2
  pytest-astropy==0.10.0 pytest-cov==4.1.0 pytest-doctestplus==1.0.0 pytest-filter-subpackage==0.1.2 pytest-mock==3.11.1
  pytest-openfiles==0.5.0 pytest-remotedata==0.4.0 pytest-xdist==3.3.1 pytest==7.4.0 PyYAML==6.0.1 setuptools==68.0.0
  sortedcontainers==2.4.0 tomli==2.0.1`;
const OLD_ASTROPY = `setuptools==38.2.4 attrs==17.3.0 execnet==1.5.0 hypothesis==3.44.2 cython==0.27.3 jinja2==2.10
  MarkupSafe==1.0 numpy==1.16.0 packaging==16.8 pluggy==0.6.0 psutil==5.4.2 pytest-arraydiff==0.1 pytest-astropy==0.2.1
  pytest-cov==2.5.1 pytest-doctestplus==0.1.2 pytest-forked==0.2 pytest-mock==1.6.3 pytest-openfiles==0.2.0
  pytest-remotedata==0.2.0 pytest-xdist==1.20.1 pytest==3.3.1 PyYAML==3.12 sortedcontainers==1.5.9`;
const PLOTTING = `contourpy==1.1.0 cycler==0.11.0 fonttools==4.42.1 kiwisolver==1.4.5 numpy==1.25.2 packaging==23.1
  pillow==10.0.0 pyparsing==3.0.9 python-dateutil==2.8.2 six==1.16.0 pytest`;
const MATPLOTLIB = `${PLOTTING} ipython pandas pikepdf setuptools==68.1.2 setuptools-scm==7.1.0 typing-extensions==4.7.1`;
const SEABORN = `${PLOTTING} importlib-resources==6.0.1 matplotlib==3.7.2 pytz==2023.3.post1 scipy==1.11.2
  tzdata==2023.1 zipp==3.16.2`;
const FLASK = 'setuptools==70.0.0 Werkzeug==2.3.7 itsdangerous==2.1.2';
const XARRAY = `numpy==1.23.0 packaging==23.1 pandas==1.5.3 pytest==7.4.0 python-dateutil==2.8.2 pytz==2023.3 six==1.16.0
  scipy==1.11.1 setuptools==68.0.0 dask==2022.8.1 bottleneck cftime distributed h5netcdf h5py hypothesis lxml matplotlib
  nc-time-axis netcdf4 numba numbagg numexpr pint pooch pytest-env rasterio seaborn sparse toolz zarr`;
const PYTEST = 'attrs==23.1.0 packaging==23.1 py==1.11.0';
const OLD_PYTEST = `${PYTEST} atomicwrites==1.4.1 more-itertools==10.1.0 six==1.16.0 wcwidth==0.2.6`;
const OLD_SPHINX = `Jinja2<3.0 markupsafe<=2.0.1 alabaster<0.7.12 sphinxcontrib-applehelp<=1.0.7
  sphinxcontrib-devhelp<=1.0.5 sphinxcontrib-qthelp<=1.0.6 sphinxcontrib-htmlhelp<=2.0.4
  sphinxcontrib-serializinghtml<=1.1.9`;

const WITH_TEST_EXTRA = { extra: 'test' };
const IN_PLACE = { buildsInPlace: true };
const DJANGO_LISTS = { requirementsFiles: ['tests/requirements/py3.txt'] };
const FLASK_LISTS = { requirementsFiles: ['requirements/tests.txt'] };
const MATPLOTLIB_LISTS = { requirementsFiles: ['requirements/testing/travis_all.txt'] };
const PYLINT_LISTS = { requirementsFiles: ['requirements_test.txt'] };

const ROWS: Record<string, Row[]> = {
  'astropy/astropy': [
    ['1.3', '3.6', OLD_ASTROPY, IN_PLACE],
    ['3.1 4.3 5.0 5.1 5.2', '3.9', ASTROPY, { extra: 'test', buildLimits: ['setuptools==68.0.0'] }],
  ],
  'django/django': [
    ['3.0 3.1 3.2', '3.6', '', DJANGO_LISTS],
    ['4.0', '3.8', '', DJANGO_LISTS],
    ['4.1 4.2', '3.9', '', DJANGO_LISTS],
    ['5.0', '3.11', '', DJANGO_LISTS],
  ],
  'matplotlib/matplotlib': [
    ['3.0', '3.7', 'pytest', MATPLOTLIB_LISTS],
    ['3.1 3.2 3.3 3.4', '3.8', 'pytest ipython', MATPLOTLIB_LISTS],
    ['3.5 3.6 3.7', '3.11', MATPLOTLIB],
  ],
  'mwaskom/seaborn': [
    ['0.11', '3.9', `${SEABORN} pandas==1.3.5`],
    ['0.12 0.13', '3.9', `${SEABORN} pandas==2.0.0`],
  ],
  'pallets/flask': [
    ['2.0', '3.9', `${FLASK} Jinja2==3.0.1 click==8.0.1 MarkupSafe==2.1.3`, FLASK_LISTS],
    ['2.1', '3.10', `${FLASK} Jinja2==3.1.2 click==8.1.3 MarkupSafe==2.1.1`, FLASK_LISTS],
    ['2.2 2.3', '3.11', `${FLASK} Jinja2==3.1.2 click==8.1.3 MarkupSafe==2.1.1`, FLASK_LISTS],
  ],
  'psf/requests': [['0.14 1.1 2.0 2.2 2.3 2.4 2.7 2.9 2.10 2.26 2.27', '3.9', 'pytest']],
  'pydata/xarray': [['0.12 0.18 0.19 0.20 2022.03 2022.06 2022.09', '3.10', XARRAY]],
  'pylint-dev/pylint': [
    ['2.9 2.10 2.11 2.13 2.14 2.15 2.16 2.17', '3.9', '', PYLINT_LISTS],
    ['3.0', '3.9', 'astroid==3.0.0a6', PYLINT_LISTS],
  ],
  'pytest-dev/pytest': [
    ['4.4', '3.9', `${OLD_PYTEST} pluggy==0.13.1 setuptools==68.0.0`],
    ['4.5', '3.9', `${OLD_PYTEST} pluggy==0.11.0 setuptools==68.0.0`],
    ['4.6 5.0 5.1 5.2', '3.9', `${OLD_PYTEST} pluggy==0.13.1`],
    ['5.3 5.4', '3.9', `${PYTEST} more-itertools==10.1.0 pluggy==0.13.1`],
    ['6.0', '3.9', `${PYTEST} iniconfig==2.0.0 more-itertools==10.1.0 pluggy==0.13.1 toml==0.10.2`],
    ['6.2 6.3', '3.9', `${PYTEST} iniconfig==2.0.0 pluggy==0.13.1 toml==0.10.2`],
    ['7.0', '3.9', `${PYTEST} iniconfig==2.0.0 pluggy==0.13.1`],
    ['7.1 7.2', '3.9', `${PYTEST} iniconfig==2.0.0 pluggy==0.13.1 tomli==2.0.1`],
    ['7.4 8.0', '3.9', 'iniconfig==2.0.0 packaging==23.1 pluggy==1.3.0 exceptiongroup==1.1.3 tomli==2.0.1'],
  ],
  'scikit-learn/scikit-learn': [
    // Conda has no Cython 3 for Python 3.6.
    ['0.20 0.21 0.22', '3.6', 'numpy==1.19.2 scipy==1.5.2 cython<3 pytest pandas matplotlib', IN_PLACE],
    // PyPI has the official numpy 1.19.2 and scipy 1.5.2 for Python 3.9 only as source, so these are their last patches.
    ['1.3', '3.9', 'numpy==1.19.5 scipy==1.5.4 cython==3.0.10 pytest pandas<2 matplotlib<3.9', IN_PLACE],
  ],
  'sphinx-doc/sphinx': [
    ['3.0 3.1 3.2 3.3 3.4 3.5 4.0 4.1 4.2 4.3 4.4', '3.9', OLD_SPHINX, WITH_TEST_EXTRA],
    ['4.5 5.0 5.1 5.2 5.3 6.0 6.2 7.0 7.1 7.2', '3.9', 'Jinja2==3.0.3', WITH_TEST_EXTRA],
  ],
  'sympy/sympy': [
    ['1.0 1.1 1.2 1.4 1.5 1.6 1.7 1.8 1.9 1.10 1.11 1.12', '3.9', 'mpmath==1.3.0'],
    ['1.13', '3.9', 'mpmath==1.3.0', { requirementsFiles: ['requirements-dev.txt'] }],
  ],
};

const wordsIn = (list: string): string[] => list.match(/\S+/g) ?? [];

export function officialRecipe({ repo, version = '' }: Pick<Instance, 'repo' | 'version'>): PythonRecipe | undefined {
  const row = Object.hasOwn(ROWS, repo) && ROWS[repo]!.find(([versions]) => wordsIn(versions).includes(version));
  if (!row) return undefined;
  const [, python, packages, rest] = row;
  return { python, packages: wordsIn(packages), asOf: AS_OF, ...rest };
}
